#include "harness/subjects/signature/observer.h"

#include <algorithm>

#include "harness/subjects/signature/shared_module.h"
#include "model/syntax/printer.h"

namespace wrtcheck::harness {
namespace {

using checks::Observation;
using Ending = Observation::Ending;
using swift::Stage;
using Requests = std::vector<Observer::Request>;

bool printsSymbols(Stage stage) {
  return printsSil(stage) || stage == Stage::DebugIr || stage == Stage::Metadata;
}

bool hasManyActions(Stage stage) { return stage == Stage::Serialize || stage == Stage::Metadata; }

bool isCheap(Stage stage) { return stage == Stage::Typecheck || stage == Stage::PrintAst; }

Member memberOf(const Observer::Request& request) {
  const Fragment* fragment = request.input->fragment();
  if (fragment == nullptr) return {};
  const auto& [imports, malformed] = fragment->compartment;
  return {std::hash<std::string>{}(imports) + (malformed ? 1 : 0), fragment->traits,
          request.hazards};
}

// Cases that are sorted by their rarest type bring fewer different types into each batch.
std::vector<Member> membersOf(const Requests& requests) {
  const auto sharedTypes = [](const Observer::Request& request) {
    std::vector<Identity> types;
    if (const Fragment* fragment = request.input->fragment()) {
      for (const Fragment::Piece& piece : fragment->pieces) {
        if (piece.shared) types.push_back(*piece.shared);
      }
    }
    return types;
  };
  std::map<Identity, std::size_t> uses;
  for (const Observer::Request& request : requests) {
    for (const Identity type : sharedTypes(request)) ++uses[type];
  }
  std::vector<Member> members;
  for (const Observer::Request& request : requests) {
    std::pair<std::size_t, Identity> rarest{SIZE_MAX, 0};
    for (const Identity type : sharedTypes(request)) rarest = std::min(rarest, {uses[type], type});
    members.emplace_back(memberOf(request)).affinity = rarest.second;
  }
  return members;
}

// Compiles a group as one module, and gives each case its part of the output.
class ModuleAttempt {
 public:
  ModuleAttempt(swift::Compiler& compiler, Stage stage, const Requests& requests, Group group)
      : compiler_(compiler),
        stage_(stage),
        requests_(requests),
        group_(std::move(group)),
        module_(fragmentsOf(0, group_.size())) {}

  Attempt run() && {
    const swift::Transcript transcript =
        runBatch(swift::recipeFor(stage_, module_.sources()), group_.size());
    const swift::Transcript::Entry& last = transcript.entries.back();
    attempt_.failure = {
        .ending = endingOf(transcript), .step = last.step, .status = describeEnding(last.result)};
    const Ending ending = attempt_.failure.ending;
    if (ending == Ending::Accepted || ending == Ending::Rejected) shareOut(transcript);
    if (ending == Ending::Crashed) blame(last);
    return std::move(attempt_);
  }

 private:
  [[nodiscard]] std::vector<const Fragment*> fragmentsOf(std::size_t first, std::size_t end) const {
    std::vector<const Fragment*> fragments;
    for (std::size_t i = first; i < end; ++i)
      fragments.push_back(requests_[group_[i]].input->fragment());
    return fragments;
  }

  swift::Transcript runBatch(const swift::Recipe& recipe, std::size_t cases) {
    // So many more cases double the time limit. Far fewer than a busy machine manages.
    const double casesPerTimeLimit = isCheap(stage_) ? 1000 : 100;
    return compiler_.runBatch(
        stage_, recipe,
        compiler_.timeLimit() * (1 + static_cast<double>(cases) / casesPerTimeLimit));
  }

  void shareOut(const swift::Transcript& transcript) {
    const swift::Transcript::Entry& last = transcript.entries.back();
    const std::string_view out = last.result.out;
    const swift::Views allViews =
        stage_ == Stage::Serialize ? readViews(transcript) : swift::Views{};
    if (!allViews.empty()) module_.addInterface(allViews.at(swift::View::Interface));
    attempt_.failure.errors = errorsIn(last);
    const bool failed = !transcript.complete;
    auto errors = module_.sortErrors(attempt_.failure.errors);
    if (!errors || (failed && attempt_.failure.errors.empty())) return;
    auto attributes = module_.sortAttributes(stage_ == Stage::PrintAst ? out : "");
    auto witnesses = module_.sortWitnesses(printsSil(stage_) ? out : "");
    auto symbols = module_.sortSymbols(printsSil(stage_) ? out : "");
    auto variables = module_.sortVariables(stage_ == Stage::DebugIr ? out : "");
    auto views = module_.sortViews(allViews);
    auto readings = module_.sortReadings(swift::readMetadata(transcript));

    for (std::size_t i = 0; i < group_.size(); ++i) {
      const bool rejected = !(*errors)[i].empty();
      // Past type checking, one case's error stops the compiler before it has finished the others.
      if (failed && !rejected && stage_ != Stage::Typecheck) continue;
      attempt_.observed[group_[i]] = {.ending = rejected ? Ending::Rejected : Ending::Accepted,
                                      .step = last.step,
                                      .errors = std::move((*errors)[i]),
                                      .attributes = std::move(attributes[i]),
                                      .witnesses = std::move(witnesses[i]),
                                      .symbols = std::move(symbols[i]),
                                      .variables = std::move(variables[i]),
                                      .views = std::move(views[i]),
                                      .readings = std::move(readings[i]),
                                      .compiledAs = spellingOf(i),
                                      .status = rejected ? "exit status 1" : "exit status 0"};
    }
  }

  void blame(const swift::Transcript::Entry& last) {
    const std::string& output = last.result.err;
    Observation& failure = attempt_.failure;
    failure.crash = swift::readCrash(output);
    failure.unreadableName = swift::readUnreadableName(output);
    const std::optional<std::size_t> named = module_.suspect(failure.crash);
    if (named && compiler_.recallFrames(failure.crash)) {
      failure.compiledAs = spellingOf(*named);
      attempt_.observed[group_[*named]] = failure;
      return;
    }
    std::optional<std::size_t> position = named ? named : module_.mentionedIn(output);
    if (!position && hasManyActions(stage_)) position = narrowDown(last.action);
    if (position) attempt_.suspect = group_[*position];
  }

  // Searches with the actions up to the one that crashes, which is far cheaper than to take each
  // half through them all.
  std::size_t narrowDown(std::size_t action) {
    std::size_t first = 0;
    for (std::size_t end = group_.size(); end - first > 1;) {
      const std::size_t middle = (first + end) / 2;
      swift::Recipe recipe =
          swift::recipeFor(stage_, SharedModule(fragmentsOf(first, middle)).sources());
      recipe.actions.resize(action + 1);
      (endingOf(runBatch(recipe, middle - first)) == Ending::Crashed ? end : first) = middle;
    }
    return first;
  }

  [[nodiscard]] std::optional<syntax::Source> spellingOf(std::size_t position) const {
    if (!printsSymbols(stage_)) return std::nullopt;
    return module_.spelling(*requests_[group_[position]].input->fragment(), position);
  }

  swift::Compiler& compiler_;
  Stage stage_;
  const Requests& requests_;
  Group group_;
  SharedModule module_;
  Attempt attempt_;
};

}  // namespace

Observation Observer::observeAlone(Stage stage, const Input& input) {
  return compiler_.observe(stage, swift::recipeFor(stage, input.sources()));
}

std::vector<Observed> Observer::observe(Stage stage, const Requests& requests,
                                        const Bounds& bounds) {
  const auto attempt = [&](const Group& group) -> Attempt {
    if (group.size() > 1) return ModuleAttempt(compiler_, stage, requests, group).run();
    return {{{group[0], observeAlone(stage, *requests[group[0]].input)}}};
  };
  const auto stopsBatch = [&](const Observation& seen) {
    // Errors of these stages come all at once, so that small batches would save nothing.
    const bool atOnce = stage == Stage::Typecheck || hasManyActions(stage);
    return seen.ending != Ending::Accepted && (seen.ending != Ending::Rejected || !atOnce);
  };
  Job job{membersOf(requests), attempt, stopsBatch};
  if (bounds.sought) {
    job.isEnough = [&](std::size_t /*position*/, const Observation& seen) {
      return seen.ending == Ending::Crashed && signature(seen.crash) == bounds.sought->signature;
    };
  }
  return runInBatches(job, plannerOf(stage), bounds.deadline);
}

bool Observer::isSpent(Stage stage, const Request& request) const {
  return plannerOf(stage).isSpent(memberOf(request));
}

Planner& Observer::plannerOf(Stage stage) const {
  const Planner::Costs costs{.startUp = hasManyActions(stage) ? 800.0
                                        : isCheap(stage)      ? 400.0
                                                              : 60.0,
                             .largestBatch = 2000,
                             .casesPerStop = 300,
                             .trustInHazards = 2};
  const std::scoped_lock lock(plannersMutex_);
  return planners_.try_emplace(stage, costs).first->second;
}

}  // namespace wrtcheck::harness

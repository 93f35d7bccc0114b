#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "oracles/checks/marks.h"
#include "oracles/checks/probes.h"
#include "oracles/reference/checker.h"
#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

using swift::View;

constexpr swift::Stage serializeStage = swift::Stage::Serialize;

// An attribute on a property or subscript speaks for its accessors.
bool isInPlaceOf(const Mark& seen, const Mark& wanted) {
  return seen.sort == wanted.sort && seen.owner == wanted.owner &&
         seen.entity.name == wanted.entity.name &&
         (!seen.entity.accessor || seen.entity.accessor == wanted.entity.accessor);
}

bool hasWrtOf(const Mark& seen, const ExpectedMark& expected) {
  std::multiset<std::string> wanted(expected.mark.wrt.begin(), expected.mark.wrt.end());
  if (wanted.empty()) return true;
  const bool setterOfStorage =
      !seen.entity.accessor && expected.mark.entity.accessor == ast::AccessorKind::Set;
  if (setterOfStorage) return true;  // What is printed there is the getter's.
  std::multiset<std::string> names;
  for (const std::string& entry : seen.wrt) {
    const std::optional<std::uint64_t> position = swift::numberIn(entry);
    const bool numbered = position && *position < expected.parameters.size();
    names.insert(numbered ? expected.parameters[*position] : entry);
  }
  return names == wanted;
}

// What is lost if no mark is the expected one, in words that fit any case.
std::optional<std::string> lossOf(const ExpectedMark& expected, const std::vector<Mark>& inPlace) {
  constexpr auto sorts = std::to_array<std::string_view>(
      {"@differentiable", "@derivative", "@transpose", "@noDerivative", "@differentiable"});
  const Mark& wanted = expected.mark;
  const std::string_view sort = sorts.at(static_cast<std::size_t>(wanted.sort));
  const bool isType = wanted.sort == Mark::Sort::FunctionType;
  const auto sameKind = [&](const Mark& seen) { return seen.kind == wanted.kind; };
  const auto sameRest = [&](const Mark& seen) {
    return hasWrtOf(seen, expected) && seen.noDerivative == wanted.noDerivative;
  };
  const auto same = [&](const Mark& seen) { return sameKind(seen) && sameRest(seen); };
  if (std::ranges::any_of(inPlace, same)) return std::nullopt;
  if (inPlace.empty()) {
    return fmt::format("{} on {}", sort, isType ? "a function type" : expected.bearer);
  }
  if (std::ranges::none_of(inPlace, sameKind)) {
    if (wanted.sort == Mark::Sort::Derivative) return "the accessor that @derivative names";
    return fmt::format("the kind of {}", isType ? "a differentiable function type" : sort);
  }
  return isType ? "@noDerivative in a function type" : fmt::format("the wrt set of {}", sort);
}

std::string_view nounFor(View view) {
  constexpr auto nouns = std::to_array<std::string_view>(
      {"The interface", "The binary module", "A client of the binary module",
       "The module built from the interface", "A client of the module built from the interface"});
  return nouns.at(static_cast<std::size_t>(view));
}

std::optional<Symptom> compareView(View view, const std::vector<ExpectedMark>& expected,
                                   const std::vector<swift::PrintedDeclaration>& declarations) {
  const std::vector<Mark> marks = marksIn(declarations);
  std::multimap<std::string_view, const Mark*> byName;
  for (const Mark& mark : marks) byName.emplace(mark.entity.name, &mark);
  for (const ExpectedMark& each : expected) {
    std::vector<Mark> inPlace;
    for (auto [at, end] = byName.equal_range(each.mark.entity.name); at != end; ++at) {
      if (isInPlaceOf(*at->second, each.mark)) inPlace.push_back(*at->second);
    }
    const std::optional<std::string> loss = lossOf(each, inPlace);
    if (!loss) continue;
    std::vector<std::string> seen;
    seen.reserve(inPlace.size());
    for (const Mark& mark : inPlace) seen.push_back(describe(mark));
    const std::string title = fmt::format("{} loses {}", nounFor(view), *loss);
    return Symptom{Kind::WrongAnswer, "serialization: " + title, title, describe(each.mark),
                   seen.empty() ? "nothing of the sort" : fmt::format("{}", fmt::join(seen, "; "))};
  }
  return std::nullopt;
}

Symptom refusalToLoad(const Observation& observation) {
  const std::string title = fmt::format(
      "The compiler refuses a {} that it has written: {}",
      observation.step == swift::Step::ReadInterface ? ".swiftinterface" : ".swiftmodule",
      gistOfErrors(observation));
  return {Kind::WrongReject, "serialization: " + title, title, "it loads",
          observation.errors.empty() ? observation.status : observation.errors[0].message.text};
}

std::size_t declarationsWith(const std::vector<ExpectedMark>& marks) {
  std::set<std::pair<std::string_view, std::string_view>> declarations;
  for (const ExpectedMark& each : marks) {
    declarations.emplace(each.mark.owner, each.mark.entity.name);
  }
  return declarations.size();
}

// Each view is made from an earlier one, so only the first that is wrong tells of a bug.
Result judgeViews(const Observation& observation, std::vector<ExpectedMark> marks,
                  const std::vector<ExpectedMark>& probes) {
  const std::size_t declarations = std::max(declarationsWith(marks), probes.size());
  marks.insert(marks.end(), probes.begin(), probes.end());
  for (const auto& [view, printed] : observation.views) {
    const bool isClient = view == View::ClientOfBinary || view == View::ClientOfRebuilt;
    if (auto disagreement = compareView(view, isClient ? probes : marks, printed)) {
      disagreement->actions = actionsFor(view);
      return *disagreement;
    }
  }
  if (observation.ending == Observation::Ending::Rejected) return refusalToLoad(observation);
  return Agreed{declarations};
}

}  // namespace

Result judgeSerialization(const Trial& trial, Evidence& evidence) {
  if (std::optional<Result> result = unlessAccepted(trial, evidence)) return *result;
  const std::vector<ast::FunctionType> types = closedFunctionTypes(trial.subject);
  std::vector<ExpectedMark> marks = expectedMarks(trial);
  std::vector<ExpectedMark> probes;
  probes.reserve(types.size());
  for (const auto& type : types) probes.push_back(probeMark(probeName(probes.size()), type));
  if (marks.empty() && probes.empty()) return Skipped{};

  ast::Case variant = publicVariant(trial.subject.lookup.program(), types);
  // Some rules are stricter with public declarations.
  if (legality(reference::check(ast::Subject(variant))) == ast::Legality::Illegal) return Skipped{};
  const Observation* observation = evidence.of(variant, serializeStage);
  std::optional<Result> result = unlessBuilt(variant, serializeStage, trial, evidence);
  if (!result) {
    result = judgeViews(*observation, std::move(marks), probes);
    // The stage has skipped the bodies. If they do not compile, no client ever sees the module.
    if (std::holds_alternative<Symptom>(*result)) {
      if (std::optional<Result> doubt = unlessCompiled(evidence)) return *doubt;
    }
  }
  if (auto* disagreed = std::get_if<Symptom>(&*result)) {
    disagreed->stage = disagreed->stage.value_or(serializeStage);
    disagreed->variant = std::move(variant);
  }
  return *result;
}

}  // namespace wrtcheck::checks

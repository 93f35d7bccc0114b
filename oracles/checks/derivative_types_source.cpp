#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "model/syntax/printer.h"
#include "oracles/checks/derivative_types.h"
#include "oracles/reference/checker.h"
#include "oracles/reference/near_miss.h"
#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

using reference::Mistake;
using reference::StubKind;

constexpr swift::Stage probeStage = swift::Stage::Typecheck;
constexpr auto stubKinds =
    std::to_array({StubKind::Pullback, StubKind::Differential, StubKind::Transpose});
constexpr std::size_t nearMissesPerCase = 2;

// A registration to put at the end of the case.
struct Probe {
  ast::Decl stub;
  StubKind kind;
  std::optional<Mistake> mistake{};  // Without one it has to be accepted.
};

std::string_view nounFor(StubKind kind) {
  if (kind == StubKind::Transpose) return "transpose";
  return kind == StubKind::Pullback ? "pullback" : "differential";
}

bool isAboutRegistration(const swift::Error& error) {
  const std::string& id = error.message.id;
  return swift::mentions(id, "diff") || swift::mentions(id, "derivative") ||
         swift::mentions(id, "transpose");
}

class Prober {
 public:
  Prober(const Trial& trial, const DifferentiableFunction& function)
      : trial_(trial), site_(*function.site), differentiation_(*function.differentiation) {}

  void addRightStubs() {
    for (const StubKind kind : stubKinds) {
      add(reference::derivativeStub(trial_.subject, site_, differentiation_, kind), kind, {});
    }
  }

  // The first few that apply, starting anywhere among the mistakes and kinds of the right stubs.
  void addNearMisses(std::uint64_t choice) {
    const std::vector<Mistake> mistakes = reference::allMistakes();
    const std::size_t right = probes_.size();
    const std::size_t count = right * mistakes.size();
    for (std::size_t i = 0; i < count && probes_.size() < right + nearMissesPerCase; ++i) {
      const std::size_t pair = (choice + i) % count;
      const StubKind kind = probes_[pair / mistakes.size()].kind;
      const Mistake mistake = mistakes[pair % mistakes.size()];
      add(reference::nearMiss(trial_.subject, site_, differentiation_, kind, mistake), kind,
          mistake);
    }
  }

  // All probes share one program. Only if that goes wrong does each get its own, to find the one.
  [[nodiscard]] Result judge(Evidence& evidence) const {
    if (probes_.empty()) return Skipped{};
    const Observation* together = evidence.of(caseWith(probes_), probeStage);
    if (together == nullptr) return Pending{};
    if (refusesJustTheNearMisses(*together)) return Agreed{};
    std::vector<Result> results;
    results.reserve(probes_.size());
    for (const Probe& probe : probes_) results.push_back(judgeAlone(probe, evidence));
    const auto odd = std::find_if(results.begin(), results.end(), [](const Result& result) {
      return !std::holds_alternative<Agreed>(result);
    });
    return odd != results.end() ? *odd : Agreed{};
  }

 private:
  // An overload can make a right stub ambiguous, or a near miss right.
  void add(reference::Stub stub, StubKind kind, std::optional<Mistake> mistake) {
    auto* decl = std::get_if<ast::Decl>(&stub);
    if (decl == nullptr) return;
    Probe probe{std::move(*decl), kind, mistake};
    const ast::Case variant = caseWith({probe});
    const ast::Legality wanted = mistake ? ast::Legality::Illegal : ast::Legality::Legal;
    if (legality(reference::check(ast::Subject(variant))) == wanted) {
      probes_.push_back(std::move(probe));
    }
  }

  [[nodiscard]] ast::SourceFile& fileIn(ast::Case& variant) const {
    for (ast::Module& module : variant.modules) {
      for (ast::SourceFile& file : module.files) {
        if (file.name == site_.place.file->name) return file;
      }
    }
    throw std::logic_error("a site lies outside its case");
  }

  [[nodiscard]] ast::Case caseWith(const std::vector<Probe>& probes) const {
    ast::Case variant = trial_.subject.lookup.program();
    for (const Probe& probe : probes) fileIn(variant).declarations.push_back(probe.stub);
    return variant;
  }

  [[nodiscard]] bool refusesJustTheNearMisses(const Observation& observation) const {
    using Ending = Observation::Ending;
    if (observation.ending != Ending::Accepted && observation.ending != Ending::Rejected) {
      return false;
    }
    const auto lineCount = [](const auto& node) {
      const std::string text = syntax::print(node);
      return static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
    };
    std::size_t end = lineCount(*site_.place.file);
    std::size_t refused = 0;
    for (const Probe& probe : probes_) {
      const std::size_t start = std::exchange(end, end + lineCount(probe.stub));
      if (!probe.mistake) continue;
      const auto isOwn = [&](const swift::Error& error) {
        const std::size_t line = error.message.location.line;
        return start < line && line <= end && isAboutRegistration(error);
      };
      if (std::none_of(observation.errors.begin(), observation.errors.end(), isOwn)) return false;
      ++refused;
    }
    return refused == observation.errors.size();
  }

  [[nodiscard]] Result judgeAlone(const Probe& probe, Evidence& evidence) const {
    ast::Case variant = caseWith({probe});
    const Observation* observation = evidence.of(variant, probeStage);
    std::optional<Result> result = withoutAnswer(observation, probeStage);
    if (!result) result = compare(probe, *observation);
    if (auto* disagreed = std::get_if<Symptom>(&*result)) disagreed->variant = std::move(variant);
    return *result;
  }

  [[nodiscard]] Result compare(const Probe& probe, const Observation& observation) const {
    const std::vector<swift::Error>& errors = observation.errors;
    const auto foreign = std::find_if_not(errors.begin(), errors.end(), isAboutRegistration);
    if (foreign != errors.end()) return foreignError(*foreign, probeStage, trial_.author);
    const bool accepted = observation.ending == Observation::Ending::Accepted;
    if (accepted != probe.mistake.has_value()) return Agreed{};
    const std::string_view noun = nounFor(probe.kind);
    if (probe.mistake) {
      const std::string_view mistake = describe(*probe.mistake);
      return Symptom{Kind::WrongAccept,
                     fmt::format("derivative-types: accepts a {} with {}", noun, mistake),
                     fmt::format("A {} with {} is accepted", noun, mistake),
                     "rejected",
                     "accepted",
                     probeStage};
    }
    const std::string id = errors.empty() ? "no error" : errors.front().message.id;
    return Symptom{Kind::WrongReject,
                   fmt::format("derivative-types: refuses a {} with {}", noun, id),
                   fmt::format("A {} of the right type is refused ({})", noun, id),
                   "accepted",
                   "rejected with " + id,
                   probeStage};
  }

  const Trial& trial_;
  const ast::Site& site_;
  const ast::Differentiation& differentiation_;
  std::vector<Probe> probes_;
};

}  // namespace

Result judgeSourceTypes(const Trial& trial, const std::vector<DifferentiableFunction>& functions,
                        Evidence& evidence) {
  const std::uint64_t hash = swift::stableHash(syntax::print(trial.subject.lookup.program()));
  Prober prober(trial, functions.at(hash % functions.size()));
  prober.addRightStubs();
  prober.addNearMisses(hash / functions.size());
  return prober.judge(evidence);
}

}  // namespace wrtcheck::checks

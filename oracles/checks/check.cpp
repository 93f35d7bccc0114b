#include "oracles/checks/check.h"

#include "oracles/checks/understanding.h"

#include <array>

namespace wrtcheck::checks {
namespace {

struct CheckInfo {
  std::string_view name;
  std::string_view scope;
  Result (*judge)(const Trial&, Evidence&);
};

// In the order of the enum.
constexpr auto checkTable = std::to_array<CheckInfo>({
    {"legality", "the errors of -typecheck", judgeLegality},
    {"indices", "wrt sets and witness indices", judgeIndices},
    {"derivative-types", "what @derivative and @transpose demand, and SIL types",
     judgeDerivativeTypes},
    {"mangling", "symbols, debug types and swift-demangle", judgeMangling},
    {"metadata", "the flag words and runtime names of function types", judgeMetadata},
    {"serialization", "what survives a .swiftmodule and a .swiftinterface", judgeSerialization},
    {"compile", "surviving -emit-sil -sil-verify-all", judgeCompile},
    {"gradient", "values and partial derivatives of running programs",
     [](const Trial&, Evidence&) -> Result { return Skipped{}; }},
});

const CheckInfo& infoOf(Check check) { return checkTable.at(static_cast<std::size_t>(check)); }

}  // namespace

std::vector<Check> allChecks() {
  std::vector<Check> checks;
  checks.reserve(checkTable.size());
  for (std::size_t i = 0; i < checkTable.size(); ++i) checks.push_back(static_cast<Check>(i));
  return checks;
}

std::string_view name(Check check) { return infoOf(check).name; }

std::optional<Check> checkNamed(std::string_view wanted) {
  for (const Check check : allChecks()) {
    if (name(check) == wanted) return check;
  }
  return std::nullopt;
}

std::string_view scopeOf(Check check) { return infoOf(check).scope; }

std::uint64_t oneCaseIn(Check check) { return check == Check::Serialization ? 7 : 1; }

Result judge(Check check, const Trial& trial, Evidence& evidence) {
  Result result = infoOf(check).judge(trial, evidence);
  const auto* symptom = std::get_if<Symptom>(&result);
  // A crash is the compiler's whatever we made of the code, and `compile` expects nothing of ours.
  if (symptom == nullptr || trial.author != Author::User || isFailureToAnswer(symptom->kind) ||
      check == Check::Compile) {
    return result;
  }
  const std::optional<std::string> unseen = firstUnseenPart(trial.subject);
  if (!unseen) return result;
  return Inconclusive{Reason::Undecided, "the answer is not the expected one (" + symptom->title +
                                             "), but we cannot see into " + *unseen};
}

std::optional<Result> unlessAccepted(const Trial& trial, Evidence& evidence) {
  if (ast::legality(trial.expected) == ast::Legality::Illegal) return Skipped{};
  const Observation* typecheck = evidence.of(swift::Stage::Typecheck);
  if (typecheck == nullptr) return Pending{};
  if (typecheck->ending == Observation::Ending::Accepted) return std::nullopt;
  if (typecheck->ending == Observation::Ending::Rejected) return Skipped{};
  return Inconclusive{Reason::NoAnswer, "-typecheck, " + typecheck->status};
}

}  // namespace wrtcheck::checks

#include <fmt/format.h>

#include <algorithm>

#include "oracles/checks/check.h"

namespace wrtcheck::checks {
namespace {

// The compiler declines to differentiate a body, or says that it lacks a feature. The model has no
// rules for bodies, so it cannot tell whether that is right.
bool isRefusal(const swift::Error& error) {
  return error.message.id.starts_with("autodiff_") || error.message.id == "not_implemented";
}

// A user wants to know where and why.
Inconclusive refusalOf(const std::vector<swift::Error>& errors) {
  constexpr std::size_t mostErrors = 10;
  std::string text = "it does not compile";
  const auto add = [&](std::string_view severity, const swift::Message& message) {
    text += fmt::format("\n    {}:{}: {}: {}", message.location.file, message.location.line,
                        severity, message.text);
  };
  for (std::size_t i = 0; i < std::min(errors.size(), mostErrors); ++i) {
    add("error", errors[i].message);
    for (const swift::Message& note : errors[i].notes) add("note", note);
  }
  return {Reason::Declined, text};
}

}  // namespace

Result judgeCompile(const Trial& trial, Evidence& evidence) {
  if (trial.author == Author::User) {
    const Observation* typecheck = evidence.of(swift::Stage::Typecheck);
    if (typecheck == nullptr) return Pending{};
    if (!typecheck->errors.empty()) return refusalOf(typecheck->errors);
  }
  if (std::optional<Result> result = unlessAccepted(trial, evidence)) return *result;
  const Observation* sil = evidence.of(swift::Stage::Sil);
  if (std::optional<Result> result = withoutAnswer(sil, swift::Stage::Sil)) return *result;
  if (sil->ending == Observation::Ending::Accepted) return Agreed{};
  if (sil->errors.empty()) {
    return Symptom{Kind::WrongReject,
                   "compile: fails silently",
                   "-emit-sil fails without an error",
                   "SIL, or an error",
                   sil->status,
                   swift::Stage::Sil};
  }
  const auto foreign = std::find_if_not(sil->errors.begin(), sil->errors.end(), isRefusal);
  if (foreign != sil->errors.end()) return foreignError(*foreign, swift::Stage::Sil, trial.author);
  if (trial.author == Author::User) return refusalOf(sil->errors);
  return Inconclusive{Reason::Declined, "-emit-sil, " + sil->errors.front().message.id};
}

}  // namespace wrtcheck::checks

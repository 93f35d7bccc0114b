#include <algorithm>

#include "oracles/checks/check.h"

namespace wrtcheck::checks {
namespace {

// The compiler declines to differentiate a body, or says that it lacks a feature. The model has no
// rules for bodies, so it cannot tell whether that is right.
bool isRefusal(const swift::Error& error) {
  return error.message.id.starts_with("autodiff_") || error.message.id == "not_implemented";
}

}  // namespace

Result judgeCompile(const Trial& trial, Evidence& evidence) {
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
  return Inconclusive{Reason::Declined, "-emit-sil, " + sil->errors.front().message.id};
}

}  // namespace wrtcheck::checks

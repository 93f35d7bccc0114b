#pragma once

#include <map>
#include <set>

#include "harness/package/gradcheck/driver/driver.h"
#include "harness/package/gradcheck/gradcheck.h"
#include "harness/package/gradcheck/numerics/meter.h"

namespace wrtcheck::gradcheck {

// What all examinations of one driver share.
struct Setting {
  const Options& options;
  std::uint64_t seed;
  const Outline& outline;
  const TypeTable& types;
  const Plan& plan;
  const Driver& driver;
  const Catalogue& catalogue;
  RunDriver run;
  CallGraph calls;
  std::set<std::string> customMoves;
};

// Inputs at which a probe's rule has been wrong in a caller, by probe.
using Culprits = std::map<std::size_t, std::vector<Values>>;

// The verdict of one probe, before those of other declarations are taken into account.
struct Finding {
  Verdict verdict = Verdict::Skipped;
  std::string reason{};
  std::size_t samples = 0;
  std::optional<Evidence> evidence{};
  Culprits culprits{};  // With their pullbacks corrected, it agrees.
  // Rules, as functions of the outline, that it has called and that could not be corrected.
  std::set<std::size_t> suspects{};
  std::set<std::size_t> calledRules{};
  bool hasWrongValue = false;
  bool isEndless = false;
  std::string misfit{};  // Why a sample of the user's is not for this probe.
  bool usesSamples = false;
};

// `inputs` take the place of most guesses, if there are any.
[[nodiscard]] Finding examine(const Setting& setting, std::size_t probe,
                              std::vector<Values> inputs = {});

}  // namespace wrtcheck::gradcheck

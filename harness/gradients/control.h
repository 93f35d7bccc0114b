#pragma once

#include <variant>

#include "harness/gradients/experiment.h"
#include "harness/targets/toolchain_target.h"

namespace wrtcheck::harness {

// Makes sure that a failure is the compiler's. The same code is built without derivatives: it has
// to compile and run, and its finite differences have to side with the reference. The model has to
// allow its attributes. Where the fault turns out to be ours, the exhibit becomes an internal one.
[[nodiscard]] std::variant<Exhibit, checks::Inconclusive> crossExamine(const Experiment& experiment,
                                                                       Exhibit exhibit,
                                                                       ToolchainTarget& target,
                                                                       Judges& judges);

// Without assertions, bad SIL crashes whichever pass meets it first, so one bug has many stacks.
// Gives the program with `-sil-verify-all`, if that makes a vague crash say what is wrong.
struct Verified {
  Experiment experiment;
  checks::Symptom symptom;
};
[[nodiscard]] std::optional<Verified> askVerifier(const Experiment& experiment,
                                                  const checks::Symptom& symptom,
                                                  ToolchainTarget& target);

}  // namespace wrtcheck::harness

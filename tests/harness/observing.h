#pragma once

#include "harness/subjects/signature/observer.h"

namespace wrtcheck::testing {

// What the compiler says of each input, in as few batches as it can.
inline std::vector<checks::Observation> observeAll(swift::Compiler& compiler, swift::Stage stage,
                                                   const std::vector<harness::Input>& inputs) {
  std::vector<harness::Observer::Request> requests;
  requests.reserve(inputs.size());
  for (const harness::Input& input : inputs) requests.push_back({&input});
  std::vector<checks::Observation> seen;
  for (const harness::Observed& each : harness::Observer(compiler).observe(stage, requests))
    seen.push_back(each.observation.value_or(checks::Observation{}));
  return seen;
}

}  // namespace wrtcheck::testing

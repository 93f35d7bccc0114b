#pragma once

#include <optional>
#include <string>

#include "generators/program/grammar/programs.h"
#include "model/program/print/print.h"
#include "oracles/reference/evaluator/evaluator.h"

namespace wrtcheck::generators::samples {

inline std::string sourceOf(const program::Program& program) {
  const program::Text text = print(program);
  return text.library + text.client + text.probe;
}

inline program::Features only(std::initializer_list<program::Feature> listed) {
  program::Features features;
  for (const program::Feature each : listed) features.set(each);
  return features;
}

// One from each block, so that each has other features.
inline program::Program sampled(std::uint64_t block, const Selection& selection = {}) {
  return generateProgram(1, block * swarmBlock, selection);
}

inline std::optional<reference::Evaluation> answerOf(const program::Program& program) {
  try {
    return reference::evaluate(program);
  } catch (const reference::Discarded&) {
    return std::nullopt;
  }
}

}  // namespace wrtcheck::generators::samples

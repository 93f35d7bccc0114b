#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>

#include "harness/subjects/text/detect.h"

namespace wrtcheck::harness {

// The file shows its failure in some runs and not in others.
class FlakyFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct ReducedFile {
  enum class Ending : std::uint8_t {
    Finished,
    OutOfTime,
    Interrupted,
    Flaky,  // The smallest text did not fail again, so this is an earlier one.
  };

  std::string text;
  std::uint64_t runs = 0;
  Ending ending = Ending::Finished;
};

struct FileReductionOptions {
  unsigned jobs = 1;
  Deadline deadline = never;
  bool keepValid = true;
  std::function<void(const ReducedFile&)> onStep{};  // Told of the file, then of each smaller one.
  std::function<void(const ReducedFile&)> onTick{};
};

// Makes sure that the failure is steady, reduces the file, and runs the result again. Throws
// FlakyFailure.
[[nodiscard]] ReducedFile reduceFile(const syntax::Source& file, const DetectedFailure& failure,
                                     const FileReductionOptions& options,
                                     const swift::StopFlag& stop);

}  // namespace wrtcheck::harness

#pragma once

#include <mutex>
#include <vector>

#include "harness/gradients/experiment.h"

namespace wrtcheck::harness {

// Learns what becomes of programs with certain features on one toolchain: those of each limitation,
// and of each bug that has been found. Thread-safe.
class Forecast {
 public:
  Forecast();

  void watch(const program::Features& features);
  void record(const program::Features& features, const checks::Result& result);

  // Whether the program will most likely show nothing but what has often been seen.
  [[nodiscard]] bool isSpent(const program::Features& features) const;
  // Units for Runner. The likelier that a program stops the compiler, the fewer share that.
  [[nodiscard]] std::vector<std::vector<std::size_t>> plan(
      const std::vector<const Experiment*>& experiments) const;

 private:
  struct Record {
    program::Features features{};
    double programs = 0;
    double stopped = 0;  // The compiler.
    double failed = 0;   // In any way.
  };

  [[nodiscard]] double riskOf(const program::Features& features) const;

  mutable std::mutex mutex_;
  Record others_;
  std::vector<Record> records_;
};

}  // namespace wrtcheck::harness

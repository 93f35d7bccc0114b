#pragma once

#include <optional>
#include <string>
#include <vector>

#include "oracles/checks/result.h"

namespace wrtcheck::checks {

// A feature of a program that the toolchain does not claim to differentiate.
struct Limitation {
  std::string feature;
  std::vector<std::string> refusals;  // The ids of the errors or notes that are then no finding.
};

// What should become of a program.
struct RightAnswer {
  std::string output{};  // Exact numbers, on one line. Empty if it is only compiled.
  bool startsWithValue = false;
  std::vector<Limitation> limitations{};
  bool endsWithDifferential = false;
};

inline constexpr const char* wrongDifferential = "wrong differential";

// Starts the line before the output of each probe, where several are run together.
inline constexpr char probeHeading = '#';

// The signature of a disagreement says what has gone wrong, but not with which features.
[[nodiscard]] Result judgeGradient(const RightAnswer& expected, const Observation& seen);

// The numbers that a program has printed; none if anything else is among them.
[[nodiscard]] std::optional<std::vector<double>> numbersIn(std::string_view output);

// Says whose partials the finite differences of the compiled function bear out.
struct SecondOpinion {
  enum class Side : std::uint8_t { Reference, Compiler, Neither };
  Side side = Side::Neither;
  std::string estimates{};
};
// `values` has the function's values above and below each input, and `scale` makes their
// difference a partial.
[[nodiscard]] SecondOpinion compareDifferences(const RightAnswer& expected,
                                               std::string_view printed, std::string_view values,
                                               double scale);

}  // namespace wrtcheck::checks

#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace wrtcheck::harness {

struct ReductionResult {
  std::size_t runs = 0;  // Of the compiler, as a wrapper around it counts them.
  std::string text;
};

struct ReductionResults {
  std::string original;  // Before it was buried.
  std::optional<ReductionResult> ours{};
  std::optional<ReductionResult> cvise{};
};
using Reductions = std::map<std::string, ReductionResults>;

// `reduce/NAME` for each report in the corpus, buried in other code; `cvise/NAME`, in which C-Vise
// gets the same file; and `reduce_large`. They fill in `reductions` as they run.
void addReductionBenchmarks(const std::optional<std::filesystem::path>& toolchain,
                            Reductions& reductions);

[[nodiscard]] std::string describe(const Reductions& reductions);

}  // namespace wrtcheck::harness

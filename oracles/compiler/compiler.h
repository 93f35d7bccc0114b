#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "oracles/checks/check.h"

namespace wrtcheck::swift {

[[nodiscard]] checks::Observation::Ending endingOf(const Transcript& transcript);
[[nodiscard]] std::vector<Error> errorsIn(const Transcript::Entry& entry);
[[nodiscard]] bool printsSil(Stage stage);

// Runs the tools of one toolchain, and says what they did. Thread-safe. Throws Interrupted once
// `stop` is set, and ToolchainError if a tool cannot be started.
class Compiler {
 public:
  // `timeLimit` is for one case; after that, the compiler counts as hung.
  Compiler(Toolchain toolchain, Seconds timeLimit, const StopFlag& stop);

  [[nodiscard]] const Toolchain& toolchain() const { return toolchain_; }
  [[nodiscard]] Seconds timeLimit() const { return timeLimit_; }

  // Asked the first time. LLVM says so of itself, and Swift is built as its LLVM is.
  [[nodiscard]] bool hasAssertions();
  // Proves, the first time, that the toolchain has what the check needs beyond a compiler.
  void requireToolsFor(checks::Check check);

  // Of one case, in a fresh folder, with the names of the frames that a vague crash needs.
  [[nodiscard]] checks::Observation observe(Stage stage, const Recipe& recipe);

  [[nodiscard]] Transcript runBatch(Stage stage, const Recipe& recipe, Seconds timeLimit);
  // One action on a batch of programs that the caller has put in `folder`.
  [[nodiscard]] checks::Observation observeBatch(const std::filesystem::path& folder,
                                                 const Action& action, Seconds timeLimit);
  // Fills in the frames that a vague crash needs. False if that stack has not been named yet.
  [[nodiscard]] bool recallFrames(Crash& crash) const;

  [[nodiscard]] std::vector<Demangling> demangle(const std::vector<std::string>& symbols);

  struct Effort {
    std::uint64_t processes = 0;
    Seconds cpu{};
    Seconds productive{};  // Of `cpu`, in batches that ran to their end.
  };
  [[nodiscard]] Effort effort() const;

 private:
  enum class Work : std::uint8_t { Case, Batch };
  void account(Work work, Stage stage, const Transcript& transcript);

  Toolchain toolchain_;
  Seconds timeLimit_;
  const StopFlag& stop_;

  mutable std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> framesByShape_;
  Effort effort_;

  std::mutex preflightMutex_;
  std::set<checks::Check> equipped_;
  std::optional<bool> hasAssertions_;
};

}  // namespace wrtcheck::swift

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "oracles/checks/check.h"
#include "oracles/swift/coverage/coverage_probe.h"

namespace wrtcheck::swift {

[[nodiscard]] checks::Observation::Ending endingOf(const Transcript& transcript);
[[nodiscard]] std::vector<Error> errorsIn(const Transcript::Entry& entry);
[[nodiscard]] bool printsSil(Stage stage);
// Output that is kept should not depend on where the toolchain is installed, or where it has run.
[[nodiscard]] std::string withoutFolder(std::string text, const std::filesystem::path& folder);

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

  // From now on, it runs under a coverage probe. Call it before other threads start. Throws
  // NoCoverage.
  CoverageProbe& attachProbe();
  [[nodiscard]] CoverageProbe* probe() const { return probe_.get(); }  // Null if there is none.

  // Of one case, in a fresh folder, with the names of the frames that a vague crash needs.
  [[nodiscard]] checks::Observation observe(Stage stage, const Recipe& recipe);

  [[nodiscard]] Transcript runBatch(Stage stage, const Recipe& recipe, Seconds timeLimit);
  // One action on a batch of programs that the caller has put in `folder`.
  [[nodiscard]] checks::Observation observeBatch(const std::filesystem::path& folder,
                                                 const Action& action, Seconds timeLimit,
                                                 const CoverageProbe::Watch* watch = nullptr);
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
  // With the blocks that it is the first to reach.
  [[nodiscard]] std::pair<Transcript, Blocks> followWatched(const Recipe& recipe,
                                                            Seconds timeLimit);
  void account(Work work, Stage stage, const Transcript& transcript);

  Toolchain toolchain_;
  Seconds timeLimit_;
  const StopFlag& stop_;
  std::unique_ptr<CoverageProbe> probe_;

  mutable std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> framesByShape_;
  Effort effort_;

  std::mutex preflightMutex_;
  std::set<checks::Check> equipped_;
  std::optional<bool> hasAssertions_;
};

}  // namespace wrtcheck::swift

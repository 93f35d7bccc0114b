#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "harness/batch/planner.h"
#include "harness/batch/program.h"
#include "oracles/checks/evidence.h"

namespace wrtcheck::harness {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
inline constexpr Deadline never = Deadline::max();

// When to leave the remaining programs alone. They end in Unknown.
struct Bounds {
  Deadline deadline = never;
  // For a search that ends with the first crash of this signature. Programs are tried in order.
  std::optional<std::string> soughtCrash{};
  bool sample = false;  // Checks may skip the cases that are not in their samples.
};

// Has one toolchain compile programs. Thread-safe. Throws swift::Interrupted once `stop` is set,
// and swift::ToolchainError if the compiler cannot be started.
class Compiler {
 public:
  // `timeLimit` is for one program; after that, the compiler counts as hung.
  Compiler(swift::Toolchain toolchain, swift::Seconds timeLimit, const swift::StopFlag& stop);

  [[nodiscard]] const swift::Toolchain& toolchain() const { return toolchain_; }
  [[nodiscard]] swift::Seconds timeLimit() const { return timeLimit_; }

  // In a fresh process, with nothing renamed.
  [[nodiscard]] checks::Observation observeAlone(swift::Stage stage, const Program& program);

  [[nodiscard]] checks::Observation observeAlone(swift::Stage stage, const swift::Recipe& recipe);

  // One action of a batch that the caller has put in `folder`.
  [[nodiscard]] checks::Observation observeIn(const std::filesystem::path& folder,
                                              swift::Stage stage, const swift::Action& action,
                                              swift::Seconds timeLimit);
  // Fills in the frames that a vague crash needs. False if that stack has not been named yet.
  [[nodiscard]] bool recallFrames(swift::Crash& crash) const;

  // In as few processes as it can. A crash or hang costs only the program that caused it.
  [[nodiscard]] std::vector<checks::Observation> observe(
      swift::Stage stage, const std::vector<const Program*>& programs, const Bounds& bounds = {});

  // The same for the few programs that many cases ask about. It remembers the answers.
  [[nodiscard]] std::vector<checks::Observation> observeOnce(
      swift::Stage stage, const std::vector<const Program*>& programs);

  [[nodiscard]] std::vector<swift::Demangling> demangle(const std::vector<std::string>& symbols);

  // Whether most programs of its shape have stopped this compiler.
  [[nodiscard]] bool isSpent(const Program& program) const;

  struct Effort {
    std::uint64_t processes = 0;
    swift::Seconds cpu{};
    swift::Seconds lost{};  // Of `cpu`, to processes that crashed or hung.
  };
  [[nodiscard]] std::map<swift::Stage, Effort> effort() const;

 private:
  class Session;

  [[nodiscard]] swift::Transcript run(swift::Stage stage, const swift::Recipe& recipe,
                                      const swift::RunOptions& options);
  void account(swift::Stage stage, const swift::Transcript& transcript);

  swift::Toolchain toolchain_;
  swift::Seconds timeLimit_;
  const swift::StopFlag& stop_;
  Planner planner_;

  mutable std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> framesByShape_;
  std::map<swift::Stage, Effort> effort_;

  using Remembered = std::map<std::pair<swift::Stage, std::string>, checks::Observation>;
  std::mutex rememberedMutex_;
  Remembered remembered_;  // By stage and source.
};

}  // namespace wrtcheck::harness

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/syntax/parser.h"
#include "oracles/checks/check.h"
#include "oracles/swift/toolchain.h"

// Ways to see whether a user's file fails, and how.
namespace wrtcheck::harness {

struct Sighting {
  std::string signature;  // Equal for the same fault.
  std::string headline;
  // What stays the same where a fault dies differently each time, as after a corrupted heap.
  std::string family{};
  bool afterErrors = false;            // The compiler had rejected the file before it died.
  std::vector<std::uint32_t> lines{};  // Those that its output blames.
};

class Probe {
 public:
  virtual ~Probe() = default;
  // Several threads call it at once. Throws swift::Interrupted.
  [[nodiscard]] virtual std::optional<Sighting> look(const std::string& text) = 0;
  // What it runs, as a user would type it.
  [[nodiscard]] virtual std::string describe() const = 0;
};

// What all probes of one file share.
struct ProbeSetting {
  std::string fileName;                     // Without a folder.
  std::optional<swift::Seconds> timeLimit;  // If none, one that suits the probe and the text.
  const swift::StopFlag& stop;
};

// By C-Reduce's convention: the script is run without arguments, in a temporary folder that has the
// file, and exits with 0 if that is interesting. Throws InputError.
[[nodiscard]] std::unique_ptr<Probe> scriptProbe(const std::filesystem::path& script,
                                                 const ProbeSetting& setting);

// Commands that are run in order, in a temporary folder with the file and its companions.
struct Procedure {
  std::vector<swift::Command> commands;
  std::vector<syntax::Source> companions{};
};

// Sees a tool that crashes or hangs, a failure to link, and a built program that dies or hangs.
class CommandProbe : public Probe {
 public:
  struct Outcome {
    std::optional<Sighting> sighting{};
    std::optional<std::string> refusal{};  // The first error, if the compiler rejects the file.
  };

  [[nodiscard]] virtual Outcome examine(const std::string& text) = 0;
  [[nodiscard]] std::optional<Sighting> look(const std::string& text) final {
    return examine(text).sighting;
  }
};
[[nodiscard]] std::unique_ptr<CommandProbe> commandProbe(swift::Toolchain toolchain,
                                                         Procedure procedure,
                                                         const ProbeSetting& setting);

// For the first of these checks on which the compiler disagrees with the model about `text`. Null
// if there is none. Disagreements with the fingerprints in `ignored` count only for `legality`.
[[nodiscard]] std::unique_ptr<Probe> disagreementProbe(const swift::Toolchain& toolchain,
                                                       const std::string& text,
                                                       const std::vector<checks::Check>& checks,
                                                       const std::set<std::string>& ignored,
                                                       const ProbeSetting& setting);

// After which a compiler counts as hung. A large file needs longer.
[[nodiscard]] swift::Seconds timeLimitFor(const std::string& text, const ProbeSetting& setting);

// The lines of that file which a stack dump names.
[[nodiscard]] std::vector<std::uint32_t> linesBlamed(std::string_view output,
                                                     const std::string& fileName);

}  // namespace wrtcheck::harness

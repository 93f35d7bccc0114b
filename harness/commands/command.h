#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace wrtcheck::harness {

enum class ExitStatus : std::uint8_t {
  Clean = 0,     // Nothing new; legal; proved.
  Findings = 1,  // New findings; illegal; a counterexample.
  BadInput = 2,
  NoAnswer = 3,  // A broken toolchain, nothing checked, undecided.
};

enum class Presence : std::uint8_t { Required, Optional };

struct Option {
  using Target = std::variant<bool*, std::string*, std::optional<std::string>*,
                              std::optional<std::uint64_t>*, std::vector<std::string>*>;

  // `--seed` or `-o,--output`. A name without dashes is a positional argument.
  std::string name;
  std::string valueName;  // For the help text, such as `N`.
  std::string help;
  Target target;                           // Left as it is when the option is not given.
  Presence presence = Presence::Required;  // Of a positional argument.
};

struct Usage {
  std::string name;
  std::string summary;
  std::vector<Option> options{};
  std::vector<std::string> examples{};
};

// One subcommand. Its options point to its own members, which are filled in before it runs.
class Command {
 public:
  virtual ~Command() = default;
  [[nodiscard]] virtual Usage usage() = 0;
  // InputError and ParseError end in BadInput, and any other exception in NoAnswer.
  [[nodiscard]] virtual ExitStatus run() = 0;
};

}  // namespace wrtcheck::harness

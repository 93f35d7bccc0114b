#include <fmt/format.h>
#include <unistd.h>

#include <system_error>

#include "harness/io/files.h"
#include "harness/subjects/text/probe.h"
#include "oracles/swift/scratch.h"

namespace wrtcheck::harness {
namespace {

constexpr swift::Seconds scriptTimeLimit{300};  // As in C-Reduce.

class ScriptProbe : public Probe {
 public:
  ScriptProbe(std::filesystem::path script, ProbeSetting setting)
      : script_(std::move(script)), setting_(std::move(setting)) {}

  std::optional<Sighting> look(const std::string& text) override {
    const swift::ScratchFolder scratch;
    scratch.write(setting_.fileName, text);
    swift::ProcessResult result;
    try {
      result = swift::runProcess({std::filesystem::absolute(script_),
                                  {},
                                  scratch.path(),
                                  {},
                                  {.time = setting_.timeLimit.value_or(scriptTimeLimit)}},
                                 setting_.stop);
    } catch (const std::system_error& error) {
      const bool lacksInterpreter = error.code() == std::errc::executable_format_error;
      throw InputError(fmt::format("--test: {}{}", error.what(),
                                   lacksInterpreter ? "; start it with #!/bin/sh" : ""));
    }
    if (!succeeded(result)) return std::nullopt;
    return Sighting{.signature = "script",
                    .headline = "it passes the test",
                    .lines = linesBlamed(result.err + result.out, setting_.fileName)};
  }

  [[nodiscard]] std::string describe() const override { return script_.string(); }

 private:
  std::filesystem::path script_;
  ProbeSetting setting_;
};

}  // namespace

std::unique_ptr<Probe> scriptProbe(const std::filesystem::path& script,
                                   const ProbeSetting& setting) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(script, ignored)) {
    throw InputError(fmt::format("--test {}: no such file", script.string()));
  }
  if (access(script.c_str(), X_OK) != 0) {
    throw InputError(fmt::format("--test {}: it is not executable; try chmod +x", script.string()));
  }
  auto probe = std::make_unique<ScriptProbe>(script, setting);
  if (probe->look("")) {
    throw InputError(fmt::format(
        "--test {}: it exits with 0 even for an empty file. It has to read {} in its current "
        "folder, and exit with 0 only if that shows the failure",
        script.string(), setting.fileName));
  }
  return probe;
}

}  // namespace wrtcheck::harness

#include <fmt/format.h>
#include <unistd.h>

#include <system_error>

#include "harness/io/files.h"
#include "harness/subjects/text/text_subject.h"
#include "oracles/swift/scratch.h"

namespace wrtcheck::harness {
namespace {

constexpr swift::Seconds scriptTimeLimit{300};  // As in C-Reduce.

class ScriptSubject : public TextSubject {
 public:
  ScriptSubject(std::filesystem::path script, TextSetting setting)
      : script_(std::move(script)), setting_(std::move(setting)) {}

  checks::Result test(const std::string& text) override {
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
    if (!succeeded(result)) return checks::Agreed{};
    return textSymptom(
        checks::Kind::WrongAnswer, "script", "it passes the test",
        checks::Death{"script", false, linesBlamed(result.err + result.out, setting_.fileName)});
  }

  [[nodiscard]] std::string describe() const override { return script_.string(); }

 private:
  std::filesystem::path script_;
  TextSetting setting_;
};

}  // namespace

std::unique_ptr<TextSubject> scriptSubject(const std::filesystem::path& script,
                                           const TextSetting& setting) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(script, ignored)) {
    throw InputError(fmt::format("--test {}: no such file", script.string()));
  }
  if (access(script.c_str(), X_OK) != 0) {
    throw InputError(fmt::format("--test {}: it is not executable; try chmod +x", script.string()));
  }
  auto subject = std::make_unique<ScriptSubject>(script, setting);
  if (std::holds_alternative<checks::Symptom>(subject->test(""))) {
    throw InputError(fmt::format(
        "--test {}: it exits with 0 even for an empty file. It has to read {} in its current "
        "folder, and exit with 0 only if that shows the failure",
        script.string(), setting.fileName));
  }
  return subject;
}

}  // namespace wrtcheck::harness

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "harness/io/quoting.h"
#include "harness/report/export/export.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

// A right derivative may be a negative zero.
std::string withEitherZero(std::string_view line) {
  constexpr std::string_view ofNumber = "-.0123456789e";
  std::string pattern;
  while (!line.empty()) {
    const std::string_view part =
        line.substr(0, std::max<std::size_t>(line.find_first_not_of(ofNumber), 1));
    pattern += part == "0.0" ? "{{-?}}0.0" : part;
    line.remove_prefix(part.size());
  }
  return pattern;
}

constexpr int secondsForHang = 30;

// The empty quotes keep `%(line)` from being read, which lit does before it looks for `%%`.
std::string litWord(std::string_view word) {
  std::string escaped;
  for (const char character : shellQuoted(word)) {
    escaped += character == '%' ? "%%''" : std::string(1, character);
  }
  return escaped;
}

std::string litTool(const std::string& tool) {
  if (tool == "swift-frontend") return "%target-swift-frontend";
  if (tool == "swiftc") return "%target-build-swift";
  return tool.starts_with("./") ? "%target-run %t" + tool.substr(1) : tool;
}

class LitWriter {
 public:
  LitWriter(const Finding& finding, const ReproFile& reproducer)
      : finding_(finding), reproducer_(reproducer) {
    const std::string foreign = description() + textOf(reproducer);
    for (int i = 1; swift::mentions(foreign, prefix_); ++i) prefix_ = fmt::format("CHECK{}", i);
  }

  [[nodiscard]] std::string write(Assertions assertions) const {
    std::string text;
    for (const std::string& line : runLines()) text += "// RUN: " + line + "\n";
    if (assertions == Assertions::Required) text += "// REQUIRES: asserts\n";
    if (reproducer_.commands.back().front().starts_with("./"))
      text += "// REQUIRES: executable_test\n";
    const std::string rest =
        "\n" + description() + checkLines() + "\n" + joined(reproducer_.sources);
    // Whatever looks like a directive further down is none.
    constexpr std::array directives{
        "RUN:", "REQUIRES:", "XFAIL:", "UNSUPPORTED:", "DEFINE:", "RETRIES:"};
    const bool hasLookalike =
        std::any_of(directives.begin(), directives.end(),
                    [&](const char* each) { return swift::mentions(rest, each); });
    return text + (hasLookalike ? "// END.\n" : "") + rest;
  }

 private:
  [[nodiscard]] std::string fileCheck(std::string_view suffix, std::string_view flags) const {
    const std::string prefix = prefix_ + std::string(suffix);
    return fmt::format("%FileCheck %s{}{} --input-file output.txt",
                       prefix == "CHECK" ? "" : " --check-prefix=" + prefix, flags);
  }

  [[nodiscard]] std::vector<std::string> runLines() const {
    std::vector<std::string> lines{"%empty-directory(%t)", "split-file %s %t", "cd %t"};
    for (const swift::Command& command : reproducer_.commands) {
      std::string& line = lines.emplace_back(litTool(command.front()));
      for (std::size_t i = 1; i < command.size(); ++i) line += " " + litWord(command[i]);
      const bool isLast = &command == &reproducer_.commands.back();
      if (isLast && bestVariants(finding_).front()->kind == checks::Kind::Hang)
        line.insert(0, fmt::format("timeout {} ", secondsForHang));
      if (isLast && due_.rejected) {
        line = fmt::format("not {} 2> output.txt", line);
      } else if (due_.exactOutput ? isLast : due_.readsOutput() && !due_.rejected) {
        line += " >> output.txt";
      }
    }
    if (due_.exactOutput) lines.push_back(fileCheck("", " --match-full-lines --allow-empty"));
    // A driver, or a wrapper around the compiler, ends with a plain status after a crash.
    if (!due_.wanted.empty())
      lines.push_back(fileCheck("", due_.rejected ? " --implicit-check-not='Stack dump:'" : ""));
    if (!due_.unwanted.empty()) lines.push_back(fileCheck("-WRONG", " --allow-empty"));
    return lines;
  }

  [[nodiscard]] std::string checkLine(std::string_view suffix, std::string_view text) const {
    const bool looksLikePattern = swift::mentions(text, "{{") || swift::mentions(text, "[[");
    const bool isNumbers = due_.exactOutput && !looksLikePattern;
    return fmt::format("// {}{}{}: {}\n", prefix_, suffix, looksLikePattern ? "{LITERAL}" : "",
                       oneLine(isNumbers ? withEitherZero(text) : text));
  }

  [[nodiscard]] std::string checkLines() const {
    std::string text;
    if (due_.exactOutput) {
      for (const std::string_view line : swift::split(swift::trimmed(*due_.exactOutput), '\n')) {
        if (!swift::trimmed(line).empty()) {
          text += checkLine(text.empty() ? "" : "-NEXT", line);
        } else if (!text.empty()) {
          text += fmt::format("// {}-EMPTY:\n", prefix_);
        }
      }
      text += fmt::format("// {}-NOT: {}\n", prefix_, "{{.}}");
    }
    const char* order = due_.wanted.size() > 1 ? "-DAG" : "";
    for (const std::string& each : due_.wanted) text += checkLine(order, each);
    for (const std::string& each : due_.unwanted) text += checkLine("-WRONG-NOT", each);
    return text.empty() ? text : "\n" + text;
  }

  [[nodiscard]] std::string description() const {
    std::string text = fmt::format("// {}\n", oneLine(finding_.title));
    if (finding_.upstream) text += fmt::format("// {}\n", oneLine(*finding_.upstream));
    return text + fmt::format("// With the bug: {}\n", oneLine(reproducer_.actual));
  }

  const Finding& finding_;
  const ReproFile& reproducer_;
  const Expectation& due_ = reproducer_.expectation;
  std::string prefix_ = "CHECK";
};

}  // namespace

std::string litTest(const Finding& finding, const ReproFile& reproducer, Assertions assertions) {
  return LitWriter(finding, reproducer).write(assertions);
}

std::string_view litConfiguration() {
  return R"python(# Runs the tests in this folder without a checkout of Swift:
#   lit . [-D toolchain=BIN_FOLDER] [-D asserts]
# FileCheck, not and split-file have to be on PATH, or among Debian's LLVM tools.
import glob, os, shlex, shutil, tempfile
import lit.formats

toolchain = lit_config.params.get("toolchain")
if not toolchain and not shutil.which("swiftc"):
    lit_config.fatal("no swiftc on PATH; give -D toolchain=BIN_FOLDER")
toolchain = os.path.abspath(toolchain or os.path.dirname(os.path.realpath(shutil.which("swiftc"))))

def tool(name):
    return shlex.quote(os.path.join(toolchain, name))

config.name = "AutoDiff"
config.suffixes = [".swift"]
config.excludes = ["Output"]
config.test_format = lit.formats.ShTest()
config.available_features.add("executable_test")
if "asserts" in lit_config.params:
    config.available_features.add("asserts")
config.environment["PATH"] = os.pathsep.join(
    [toolchain, os.environ["PATH"]] + sorted(glob.glob("/usr/lib/llvm-*/bin"), reverse=True))
config.environment["HOME"] = os.environ.get("HOME", tempfile.gettempdir())
config.environment["SWIFT_BACKTRACE"] = "enable=no"
config.substitutions += [
    (r"%empty-directory\(%t\)", "rm -rf %t && mkdir -p %t"),
    ("%target-swift-frontend", tool("swift-frontend")),
    ("%target-build-swift", tool("swiftc")),
    ("%target-run", tool("run") if os.path.exists(os.path.join(toolchain, "run")) else "env"),
    ("%FileCheck", "FileCheck"),
]
)python";
}

}  // namespace wrtcheck::harness

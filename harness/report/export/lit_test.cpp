#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "harness/report/export/expectation.h"
#include "harness/report/export/export.h"
#include "harness/report/export/quoting.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

// A right derivative may be a negative zero.
std::string withEitherZero(std::string_view numbers) {
  std::vector<std::string_view> words = swift::split(numbers, ' ');
  std::ranges::replace(words, std::string_view("0.0"), std::string_view("{{-?}}0.0"));
  return fmt::format("{}", fmt::join(words, " "));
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
  LitWriter(const Finding& finding, const Variant& variant, CrashTest form)
      : finding_(finding),
        variant_(variant),
        expectsCrash_(variant.kind == checks::Kind::Crash && form == CrashTest::ExpectsCrash) {
    const std::string foreign = description() + sources();
    for (int i = 1; swift::mentions(foreign, prefix_); ++i) prefix_ = fmt::format("CHECK{}", i);
  }

  [[nodiscard]] std::string write() const {
    std::string text;
    for (const std::string& line : runLines()) text += "// RUN: " + line + "\n";
    if (expectsCrash_ && needsAssertions(variant_)) text += "// REQUIRES: asserts\n";
    if (commands_.back().front().starts_with("./")) text += "// REQUIRES: executable_test\n";
    const std::string rest = "\n" + description() + checkLines() + "\n" + sources();
    // Whatever looks like a directive further down is none.
    constexpr std::array directives{
        "RUN:", "REQUIRES:", "XFAIL:", "UNSUPPORTED:", "DEFINE:", "RETRIES:"};
    const bool hasLookalike =
        std::any_of(directives.begin(), directives.end(),
                    [&](const char* each) { return swift::mentions(rest, each); });
    return text + (hasLookalike ? "// END.\n" : "") + rest;
  }

 private:
  [[nodiscard]] bool isSplit() const { return variant_.sources.size() > 1; }

  [[nodiscard]] bool writesFiles() const {
    const auto& first = commands_.front();
    return isSplit() || commands_.size() > 1 || !expectation_.unwanted.empty() ||
           std::any_of(first.begin(), first.end(), [](const std::string& word) {
             return word == "-o" || word == "-c" || word.starts_with("-emit-module") ||
                    word == "swiftc";
           });
  }

  [[nodiscard]] std::string commandLine(const std::vector<std::string>& command) const {
    std::string line = litTool(command.front());
    for (std::size_t i = 1; i < command.size(); ++i) {
      const bool isThisFile = !isSplit() && command[i] == variant_.sources.front().name;
      line += " " + (isThisFile ? "%s" : litWord(command[i]));
    }
    return line;
  }

  [[nodiscard]] std::string fileCheck(std::string_view suffix = {}) const {
    std::string line = "%FileCheck %s";
    if (prefix_ != "CHECK" || !suffix.empty())
      line += fmt::format(" --check-prefix={}{}", prefix_, suffix);
    if (expectation_.exactOutput) line += " --match-full-lines";
    return suffix.empty() && expectation_.exactOutput != "" ? line : line + " --allow-empty";
  }

  [[nodiscard]] std::vector<std::string> runLines() const {
    std::vector<std::string> lines;
    if (writesFiles()) lines.emplace_back("%empty-directory(%t)");
    if (isSplit()) lines.emplace_back("split-file %s %t");
    if (writesFiles()) lines.emplace_back("cd %t");
    for (const auto& command : commands_) lines.push_back(commandLine(command));
    if (expectsCrash_) lines.back().insert(0, "not --crash ");
    if (variant_.kind == checks::Kind::Hang)
      lines.back().insert(0, fmt::format("timeout {} ", secondsForHang));
    if (expectation_.rejected) lines.back() = "not " + lines.back();
    if (expectation_.readsOutput()) addReading(lines);
    return lines;
  }

  void addReading(std::vector<std::string>& lines) const {
    const char* errors = expectation_.rejected ? " 2>&1" : "";
    const bool demangles = commands_.back().front() == "swift-demangle";
    if (!expectation_.product && !demangles && expectation_.unwanted.empty()) {
      lines.back() += fmt::format("{} | {}", errors, fileCheck());
      return;
    }
    const std::string file = litWord(expectation_.product.value_or("output.txt"));
    for (std::size_t i = 0; i < lines.size() && !expectation_.product; ++i) {
      if (i + 1 == lines.size() || lines[i].starts_with("swift-demangle")) {
        lines[i] += fmt::format(" >> {}{}", file, errors);
      }
    }
    if (!expectation_.wanted.empty()) lines.push_back(fmt::format("{} < {}", fileCheck(), file));
    if (!expectation_.unwanted.empty())
      lines.push_back(fmt::format("{} < {}", fileCheck("-WRONG"), file));
  }

  [[nodiscard]] std::string checkLine(std::string_view suffix, std::string_view text) const {
    const bool looksLikePattern = swift::mentions(text, "{{") || swift::mentions(text, "[[");
    const bool isNumbers = variant_.check == checks::Check::Gradient && !looksLikePattern;
    return fmt::format("// {}{}{}: {}\n", prefix_, suffix, looksLikePattern ? "{LITERAL}" : "",
                       oneLine(isNumbers ? withEitherZero(text) : text));
  }

  [[nodiscard]] std::string checkLines() const {
    std::string text;
    if (expectation_.exactOutput) {
      for (const std::string_view line :
           swift::split(swift::trimmed(*expectation_.exactOutput), '\n')) {
        if (!swift::trimmed(line).empty()) {
          text += checkLine(text.empty() ? "" : "-NEXT", line);
        } else if (!text.empty()) {
          text += fmt::format("// {}-EMPTY:\n", prefix_);
        }
      }
      text += fmt::format("// {}-NOT: {}\n", prefix_, "{{.}}");
    }
    const char* order = expectation_.wanted.size() > 1 ? "-DAG" : "";
    for (const std::string& each : expectation_.wanted) text += checkLine(order, each);
    for (const std::string& each : expectation_.unwanted) text += checkLine("-WRONG-NOT", each);
    return text.empty() ? text : "\n" + text;
  }

  [[nodiscard]] std::string description() const {
    std::string text = fmt::format("// {}\n", oneLine(finding_.title));
    if (finding_.upstream) text += fmt::format("// {}\n", oneLine(*finding_.upstream));
    text += fmt::format("// Expected: {}\n// Swift {}: {}\n", oneLine(variant_.expected),
                        oneLine(variant_.version), oneLine(variant_.observed));
    return text + (expectsCrash_ ? "// Remove `not --crash` when this is fixed.\n"
                                 : "// This test fails on a compiler that has the bug.\n");
  }

  [[nodiscard]] std::string sources() const {
    if (!isSplit()) return variant_.sources.front().text;
    std::string text;
    for (const syntax::Source& source : variant_.sources) {
      text += fmt::format("{}//--- {}\n", text.empty() ? "" : "\n", oneLine(source.name));
      for (const std::string_view line : swift::split(swift::trimmed(source.text), '\n')) {
        text += fmt::format("{}{}\n", line.starts_with("//--- ") ? " " : "", line);
      }
    }
    return text;
  }

  const Finding& finding_;
  const Variant& variant_;
  bool expectsCrash_;
  std::vector<std::vector<std::string>> commands_ = plainCommands(variant_);
  Expectation expectation_ = expectationOf(variant_);
  std::string prefix_ = "CHECK";
};

}  // namespace

std::string litTest(const Finding& finding, const Variant& variant, CrashTest form) {
  return LitWriter(finding, variant, form).write();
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

# A wrapper script reports signal n as status 128+n, which `not --crash` takes for no crash.
raise_signal = """sh -c '"$0" "$@"; s=$?; [ $s -le 128 ] || kill -$((s - 128)) $$; exit $s' """

config.name = "AutoDiff"
config.suffixes = [".swift"]
config.excludes = ["Output"]
config.test_format = lit.formats.ShTest(execute_external=True)
config.available_features.add("executable_test")
if "asserts" in lit_config.params:
    config.available_features.add("asserts")
config.environment["PATH"] = os.pathsep.join(
    [toolchain, os.environ["PATH"]] + sorted(glob.glob("/usr/lib/llvm-*/bin"), reverse=True))
config.environment["HOME"] = os.environ.get("HOME", tempfile.gettempdir())
config.environment["SWIFT_BACKTRACE"] = "enable=no"
config.substitutions += [
    (r"%empty-directory\(([^)]*)\)", r"rm -rf \1 && mkdir -p \1"),
    ("%target-swift-frontend", raise_signal + tool("swift-frontend")),
    ("%target-build-swift", tool("swiftc")),
    ("%target-run", tool("run") if os.path.exists(os.path.join(toolchain, "run")) else "env"),
    ("%FileCheck", "FileCheck"),
]
)python";
}

}  // namespace wrtcheck::harness

#include <fmt/format.h>

#include <algorithm>

#include "harness/report/export/export.h"
#include "harness/report/export/quoting.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

// GitHub refuses an issue of more than 65,536 characters.
constexpr std::size_t mostLines = 60;
constexpr std::size_t longestLine = 400;

std::string abridged(std::string_view output) {
  std::string text;
  const std::vector<std::string_view> lines = swift::split(swift::trimmed(output), '\n');
  for (std::size_t i = 0; i < std::min(lines.size(), mostLines); ++i) {
    std::size_t length = std::min(lines[i].size(), longestLine);
    // Not in the middle of a character.
    while (length > 0 && length < lines[i].size() && (lines[i][length] & 0xc0) == 0x80) --length;
    text +=
        fmt::format("{}{}\n", lines[i].substr(0, length), length < lines[i].size() ? " [...]" : "");
  }
  if (lines.size() > mostLines) text += fmt::format("[{} more lines]\n", lines.size() - mostLines);
  return text;
}

std::string_view describeKind(checks::Kind kind) {
  switch (kind) {
    case checks::Kind::WrongGradient:
      return "The program below computes a wrong derivative.";
    case checks::Kind::WrongAccept:
      return "The compiler accepts the code below, which it should reject.";
    case checks::Kind::WrongReject:
      return "The code below is valid, but cannot be built.";
    case checks::Kind::Crash:
      return "The compiler crashes on the code below.";
    case checks::Kind::RuntimeCrash:
      return "The program below compiles, and crashes when it is run.";
    case checks::Kind::Hang:
      return "The last of the commands below does not end.";
    case checks::Kind::WrongAnswer:
    case checks::Kind::Internal:
      break;
  }
  return "The toolchain gives a wrong result for the code below.";
}

std::string reproduction(const Variant& variant) {
  std::string text;
  for (const syntax::Source& source : variant.sources) {
    text += fmt::format("Save as {}:\n\n{}\n", markdownText(source.name),
                        markdownBlock(source.text, "swift"));
  }
  std::string script;
  for (const auto& command : plainCommands(variant)) script += shellLine(command);
  return text + "Then run:\n\n" + markdownBlock(script, "sh");
}

std::string evidence(const Variant& variant) {
  const std::string_view output = variant.output;
  const std::size_t dump = output.find("Stack dump:");
  if (dump != std::string_view::npos) {
    const std::string lastWords = dump > 0 ? abridged(output.substr(0, dump)) : "";
    return "\n### Stack dump\n\n" +
           markdownBlock(lastWords + abridged(output.substr(dump)), "text");
  }
  // The last command is the one that shows the bug.
  const std::size_t last = output.rfind("\n$ ");
  const std::string_view shown = last == std::string_view::npos ? output : output.substr(last + 1);
  if (swift::trimmed(shown).empty()) return {};
  return "\nOutput:\n\n" + markdownBlock(abridged(shown), "text");
}

std::string environment(const Finding& finding, const Variant& variant) {
  std::string text = fmt::format("Seen on Swift {}.", markdownText(variant.version));
  if (needsAssertions(variant)) text += " It takes a compiler with assertions.";
  if (finding.fixedIn) text += fmt::format(" Fixed in {}.", markdownText(*finding.fixedIn));
  std::vector<std::pair<std::string, bool>> versions(finding.versions.begin(),
                                                     finding.versions.end());
  std::stable_sort(versions.begin(), versions.end(), [](const auto& left, const auto& right) {
    return isEarlier(left.first, right.first);
  });
  text += "\n\n";
  for (const auto& [version, present] : versions) {
    text += fmt::format("- Swift {}: {}\n", markdownText(version),
                        present ? "has the bug" : "does not show it");
  }
  return text;
}

}  // namespace

std::string issueText(const Finding& finding, const Variant& variant) {
  std::string text = fmt::format("# [AutoDiff] {}\n\n### Description\n\n{}\n",
                                 markdownText(finding.title), describeKind(variant.kind));
  if (finding.upstream) text += fmt::format("\nReported as {}\n", markdownText(*finding.upstream));
  text += "\n### Reproduction\n\n" + reproduction(variant);
  text += "\n### Expected behavior\n\n" + markdownBlock(variant.expected, "text");
  if (variant.expectedOutput) {
    text += "\nThe program should print:\n\n" +
            markdownBlock(abridged(*variant.expectedOutput), "text");
  }
  text += "\n### Actual behavior\n\n" + markdownBlock(variant.observed, "text") + evidence(variant);
  return text + "\n### Environment\n\n" + environment(finding, variant);
}

}  // namespace wrtcheck::harness

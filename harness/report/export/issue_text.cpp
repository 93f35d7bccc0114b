#include <fmt/ranges.h>

#include <algorithm>

#include "harness/io/quoting.h"
#include "harness/report/export/export.h"
#include "oracles/swift/crash.h"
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

std::string reproduction(const ReproFile& reproducer) {
  std::string text;
  for (const syntax::Source& source : reproducer.sources) {
    text += fmt::format("Save as {}:\n\n{}\n", markdownText("'" + source.name + "'"),
                        markdownBlock(source.text, "swift"));
  }
  std::string script;
  for (const swift::Command& command : reproducer.commands) script += shellLine(command);
  return fmt::format("{}Then run:\n\n{}\nResult: {}\n", text, markdownBlock(script, "sh"),
                     markdownText(reproducer.actual));
}

std::string evidence(const Sighting& sighting) {
  const std::string_view output = sighting.output;
  const std::size_t dump = output.find("Stack dump:");
  if (dump == std::string_view::npos) {
    if (swift::trimmed(output).empty() || sighting.isOfOtherInput) return {};
    return "\n" + markdownBlock(abridged(output), "text");
  }
  // The entries of a dump may quote whole functions, which must not push the frames out.
  const std::size_t frames = std::min({output.find("\n #0 ", dump), output.find("\n#0 ", dump),
                                       output.find("\n0  ", dump), output.size()});
  std::string text;
  for (const std::string_view part :
       {output.substr(0, dump), output.substr(dump, frames - dump), output.substr(frames)}) {
    if (!swift::trimmed(part).empty()) text += abridged(part);
  }
  return fmt::format(
      "\n### Stack dump\n\n{}{}",
      sighting.isOfOtherInput ? "This is from another input with the same bug.\n\n" : "",
      markdownBlock(text, "text"));
}

std::string expectedBehavior(const ReproFile& reproducer) {
  const Expectation& due = reproducer.expectation;
  std::vector<std::string> parts;
  const auto add = [&](std::string_view lead, const std::vector<std::string>& lines) {
    if (lines.empty()) return;
    parts.push_back(
        fmt::format("{}:\n\n{}", lead,
                    markdownBlock(abridged(fmt::format("{}", fmt::join(lines, "\n"))), "text")));
  };
  if (due.exactOutput) add("It prints", {*due.exactOutput});
  add(due.rejected ? "The compiler rejects it, with an error that has" : "The output has",
      due.wanted);
  add("The output does not have", due.unwanted);
  if (!parts.empty()) return fmt::format("{}", fmt::join(parts, "\n"));
  return "Every command succeeds.\n";
}

std::string environment(const Finding& finding, const Sighting& sighting, Assertions assertions) {
  std::string text = markdownBlock(sighting.compiler, "text") + "\n";
  std::vector<std::pair<std::string, bool>> versions(finding.versions.begin(),
                                                     finding.versions.end());
  std::stable_sort(versions.begin(), versions.end(), [](const auto& left, const auto& right) {
    return isEarlier(left.first, right.first);
  });
  for (const auto& [version, present] : versions) {
    text += fmt::format("- Swift {}: {}\n", markdownText(version),
                        present ? "has the bug" : "does not show it");
  }
  if (assertions == Assertions::Required) text += "\nIt takes a compiler with assertions.\n";
  if (finding.fixedIn) text += fmt::format("\nFixed in {}.\n", markdownText(*finding.fixedIn));
  return text;
}

std::string additionalInformation(const Finding& finding) {
  std::string text;
  if (finding.cause) text += fmt::format("\nCause: {}\n", markdownText(*finding.cause));
  if (finding.workaround)
    text += fmt::format("\nWorkaround: {}\n", markdownText(*finding.workaround));
  if (finding.upstream) {
    text += fmt::format("\n{} {}\n", finding.upstreamIsUmbrella ? "It falls under" : "See",
                        markdownLink(*finding.upstream));
  } else if (finding.upstreamSearched) {
    text += fmt::format("\nNo report found on {}.\n", markdownText(*finding.upstreamSearched));
  }
  for (const std::string& link : finding.seeAlso)
    text += fmt::format("\nRelated: {}\n", markdownLink(link));
  return text.empty() ? text : "\n### Additional information\n" + text;
}

}  // namespace

std::string issueText(const Finding& finding, const ReproFile& reproducer, const Sighting& sighting,
                      Assertions assertions) {
  // One bug may spoil a gradient on one version, and crash another.
  const checks::Kind kind = !sighting.isOfOtherInput && swift::showsCrash(sighting.output)
                                ? checks::Kind::Crash
                                : bestVariants(finding).front()->kind;
  return fmt::format(
      "# {}{}\n\n### Description\n\n{}\n\n### Reproduction\n\n{}{}\n### Expected behavior\n\n{}\n"
      "### Environment\n\n{}{}",
      finding.outsideDifferentiation ? "" : "[AutoDiff] ", markdownText(finding.title),
      describeKind(kind), reproduction(reproducer), evidence(sighting),
      expectedBehavior(reproducer), environment(finding, sighting, assertions),
      additionalInformation(finding));
}

}  // namespace wrtcheck::harness

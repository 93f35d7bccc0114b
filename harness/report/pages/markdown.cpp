#include <fmt/format.h>

#include "harness/io/quoting.h"
#include "harness/report/pages/common.h"
#include "harness/report/pages/pages.h"
#include "harness/report/text.h"

namespace wrtcheck::harness {
namespace {

// GitHub drops a job summary of more than 1 MiB.
constexpr std::size_t longestScripts = std::size_t{512} << 10U;

std::string markdownTable(const Table& table) {
  std::string text;
  for (const std::vector<std::string>& row : table) {
    for (std::size_t i = 0; i < table.front().size(); ++i) {
      text += "| ";
      for (const char each : markdownLink(row.at(i)))
        text += each == '|' ? "\\|" : std::string(1, each);
      text += ' ';
    }
    text += "|\n";
    if (&row != &table.front()) continue;
    for (std::size_t i = 0; i < row.size(); ++i) text += "|---";
    text += "|\n";
  }
  return text;
}

}  // namespace

std::string markdownReport(const Results& results) {
  std::string text = fmt::format("# wrtcheck: {}\n\n{}\n", headline(results),
                                 markdownText(extent(results.summary)));
  for (const std::string& gap : gapsIn(results.summary))
    text += fmt::format("\n**{}**\n", markdownText(gap));
  Table known{{"finding", "hits", "bug", "cause", "workaround", "upstream"}};
  for (const auto& [finding, isKnown] : results.findings) {
    if (isKnown) {
      known.push_back({finding.id, grouped(finding.count), finding.title,
                       finding.cause.value_or(""), finding.workaround.value_or(""),
                       finding.upstream.value_or("")});
      continue;
    }
    const Variant& variant = *bestVariants(finding).front();
    text += fmt::format("\n## New: {}\n\n{}\n\n- On: {}\n- Expected: {}\n- Observed: {}\n",
                        markdownText(finding.id), markdownText(finding.title),
                        markdownText(variant.version), markdownText(variant.expected),
                        markdownText(variant.observed));
    for (const auto& row : tableOfAdvice(finding))
      text += fmt::format("- {}: {}\n", row[0], markdownLink(row[1]));
    for (const std::string& id : finding.resembles)
      text += fmt::format("- Resembles: {}\n", markdownText(id));
    text += '\n';
    const std::string script = reproducingScript(variant);
    text += text.size() + script.size() < longestScripts ? markdownBlock(script, "sh")
                                                         : "The reproducer is in `report.html`.\n";
  }
  text += "\n## Checks\n\n" + markdownTable(tableOfChecks(results.summary));
  if (known.size() == 1) return text;
  return text + fmt::format("\n<details><summary>{}</summary>\n\n{}\n</details>\n",
                            counted(known.size() - 1, "known finding"), markdownTable(known));
}

}  // namespace wrtcheck::harness

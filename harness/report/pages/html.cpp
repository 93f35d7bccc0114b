#include <fmt/ranges.h>

#include "harness/io/quoting.h"
#include "harness/report/block_coverage.h"
#include "harness/report/pages/charts.h"
#include "harness/report/pages/common.h"
#include "harness/report/pages/markup.h"
#include "harness/report/pages/pages.h"
#include "harness/report/text.h"
#include "model/spec/catalogue.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::size_t longestOutputShown = std::size_t{16} << 10U;

constexpr std::string_view styleSheet = R"css(
:root { color-scheme: light dark; --ink: #1d232b; --faint: #5d6875; --paper: #fff; --panel: #f3f5f8;
  --rule: #d5dae1; --bad: #c22f2f; --good: #1b7a3d; --blue: #1f5fbf; --violet: #8a3ab9; }
@media (prefers-color-scheme: dark) { :root { --ink: #dde3ea; --faint: #98a3b0; --paper: #14181d;
  --panel: #1e242c; --rule: #38414c; --bad: #ff8078; --good: #63cf86; --blue: #79b0ff; --violet: #d3a0f5; } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 72rem; margin: 0 auto; padding: 1rem 1.5rem 4rem; overflow-wrap: break-word; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid var(--rule); }
h3 { margin: .8rem 0 0; } a { color: var(--blue); } nav a { margin-right: 1rem; }
article { border: 1px solid var(--rule); border-radius: 6px; padding: 0 1rem .8rem; margin: 1rem 0; }
pre { background: var(--panel); padding: .6rem .8rem; border-radius: 4px; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px; margin: .4rem 0; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; }
th, td { text-align: left; vertical-align: top; padding: .15rem .9rem .15rem 0; border-bottom: 1px solid var(--rule); }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .1rem 1rem; } dd { margin: 0; }
dt, .faint, .comment { color: var(--faint); } .id { white-space: nowrap; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
summary, button { cursor: pointer; } button { font: inherit; margin-bottom: .4rem; }
.bad, .attribute { color: var(--bad); } .good, .literal { color: var(--good); }
.all, .type { color: var(--blue); } .keyword { color: var(--violet); }
.columns { columns: 22rem; } .columns div { display: flex; gap: .8rem; break-inside: avoid; }
.columns span { width: 4rem; text-align: right; } .columns span:first-child { flex: 1; text-align: left; }
svg text { fill: var(--faint); } .plot { max-width: 52rem; font-size: 12px; }
.grid { stroke: var(--rule); } .line { fill: none; stroke: currentColor; stroke-width: 2; }
.matrix { font-size: 1.05px; text-rendering: geometricPrecision; }
.matrix rect { fill: var(--panel); } .matrix path { fill: var(--bad); }
)css";

// The clipboard is closed to pages that come over plain HTTP, so there the text is selected.
constexpr std::string_view pageScript = R"js(
document.addEventListener('click', async ({target}) => {
  if (!target.matches('button')) return;
  const details = target.nextElementSibling, script = details.querySelector('pre');
  try {
    await navigator.clipboard.writeText(script.textContent);
    target.textContent = 'Copied';
  } catch {
    details.open = true;
    getSelection().selectAllChildren(script);
  }
});
function reveal() {
  const fold = document.getElementById(decodeURIComponent(location.hash.slice(1)))?.closest('details');
  if (fold) { fold.open = true; fold.scrollIntoView(); }
}
addEventListener('hashchange', reveal);
reveal();
)js";

std::string htmlTable(const Table& table) {
  std::string html = R"(<div class="scroll"><table>)";
  for (const std::vector<std::string>& row : table) {
    html += "\n<tr>";
    for (const std::string& cell : row) {
      const bool numeric = cell.find_first_not_of("0123456789,") == std::string::npos;
      html += (&row == &table.front() ? "<th>"
               : numeric              ? R"(<td class="number">)"
                                      : "<td>") +
              escaped(cell);
    }
  }
  return html + "</table></div>";
}

std::string variantHtml(const Variant& variant) {
  std::string html;
  for (const syntax::Source& source : variant.sources) {
    const std::string caption = variant.sources.size() > 1 ? "// " + source.name + "\n" : "";
    html += fmt::format("<pre>{}</pre>",
                        highlighted(caption + std::string(swift::trimmed(source.text))));
  }
  html += fmt::format(
      "<dl><dt>expected<dd>{}<dt>observed<dd>{}<dt>seen as<dd>{} in the check {}, on {}",
      escaped(variant.expected), escaped(variant.observed), name(variant.kind), name(variant.check),
      escaped(variant.version));
  if (variant.provenance)
    html += fmt::format(", in case {} of seed {}", variant.provenance->number,
                        variant.provenance->seed);
  html += variant.reduced ? "</dl>" : "; not fully reduced</dl>";
  if (!variant.commands.empty()) {
    html += fmt::format(
        "<button>Copy the command</button><details><summary>Command, for a shell with the "
        "toolchain on its PATH</summary><pre>{}</pre></details>",
        escaped(reproducingScript(variant)));
  }
  if (variant.output.empty()) return html;
  return html + fmt::format("<details><summary>Output</summary><pre>{}{}</pre></details>",
                            escaped(variant.output.substr(0, longestOutputShown)),
                            variant.output.size() > longestOutputShown
                                ? "\n[The rest is in output.txt.]"
                                : "");
}

std::string findingHtml(const ReportedFinding& reported) {
  const Finding& finding = reported.finding;
  std::string html =
      fmt::format(R"(<article id="finding-{0}"><h3>{1}</h3><div class="faint">{0}, {2}</div>)",
                  escaped(finding.id), escaped(finding.title), counted(finding.count, "hit"));
  if (!finding.resembles.empty()) {
    html += fmt::format(R"(<div class="faint">Resembles these known findings: {}</div>)",
                        escaped(fmt::format("{}", fmt::join(finding.resembles, ", "))));
  }
  std::string advice;
  for (const auto& row : tableOfAdvice(finding)) {
    const std::string text = escaped(row[1]);
    advice +=
        fmt::format("<dt>{}<dd>{}", row[0],
                    isWebAddress(row[1]) ? fmt::format(R"(<a href="{0}">{0}</a>)", text) : text);
  }
  if (!advice.empty()) html += "<dl>" + advice + "</dl>";
  for (const Variant* variant : variantsToShow(finding)) html += variantHtml(*variant);
  html += "</article>\n";
  if (!reported.known) return html;
  return fmt::format(R"(<details><summary>{} <span class="faint">{}</span></summary>{}</details>)",
                     escaped(finding.id), escaped(finding.title), html);
}

std::string versionsHtml(const Results& results) {
  if (results.findings.empty()) return "<p>There are none.</p>";
  const std::vector<std::string> labels = labelsUnderTest(results.summary.setup);
  const Table table = tableOfVersions(results.findings, labels);
  std::string html = R"(<div class="scroll"><table><tr><th>finding<th><th>hits)";
  for (const std::string& label : labels) html += "<th>" + escaped(label);
  html += "<th>bug";
  for (std::size_t i = 0; i < results.findings.size(); ++i) {
    const auto& [finding, known] = results.findings[i];
    html += fmt::format(
        R"(<tr><td class="id"><a href="#finding-{0}">{0}</a><td class="bad">{1}<td class="number">{2})",
        escaped(finding.id), known ? "" : "new", grouped(finding.count));
    for (std::size_t j = 1; j <= labels.size(); ++j) html += "<td>" + table[i + 1][j];
    html += "<td>" + escaped(finding.title) + "\n";
  }
  return html +
         R"(</table></div><p class="faint">? means that it was not tried there, or that the answer was unclear.</p>)";
}

std::string rulesHtml(const Tally& tally) {
  std::string entries;
  std::size_t rules = 0;
  std::size_t holes = 0;
  for (const ast::Rule rule : ast::allRules()) {
    if (spec::info(rule).dialect != ast::Dialect::Shipped) continue;
    const auto found = tally.rules.find(rule);
    const Coverage coverage = found != tally.rules.end() ? found->second : Coverage{};
    const bool isHole = coverage.passed == 0 || coverage.broken == 0;
    ++rules;
    holes += isHole ? 1 : 0;
    entries += fmt::format(R"(<div class="{}"><span>{}</span><span>{}</span><span>{}</span></div>)",
                           isHole ? "bad" : "", name(rule), grouped(coverage.passed),
                           grouped(coverage.broken));
  }
  return fmt::format(
      R"(<p>{} of {} rules were seen both to hold and to be broken; the two numbers say how often. The holes are red.</p><div class="columns">{}</div>)",
      rules - holes, rules, entries);
}

std::string coverageHtml(const Results& results) {
  if (results.coverage.empty()) return "<p>This campaign has no coverage on record.</p>";
  std::string html;
  for (const swift::BlockCoverage& each : results.coverage) {
    html += fmt::format(
        "<p>{}</p>{}{}<details><summary>Holes: functions never entered</summary>{}</details>"
        "<details><summary>Holes: the other functions, with the most blocks left "
        "first</summary>{}</details>",
        escaped(summarize(each)), blocksOverTime(each, results.summary.seconds),
        htmlTable(tableOfAreas(each)), htmlTable(tableOfNeverEntered(each)),
        htmlTable(tableOfFunctions(each)));
  }
  return html;
}

std::string checksHtml(const Summary& summary) {
  Table doubts{{"cases", "reason"}};
  std::multimap<std::uint64_t, std::string, std::greater<>> byCount;
  for (const auto& [reason, count] : summary.tally.doubts) byCount.emplace(count, reason);
  for (const auto& [count, reason] : byCount) doubts.push_back({grouped(count), reason});
  const std::string html = htmlTable(tableOfChecks(summary));
  return byCount.empty() ? html
                         : html + "<details><summary>Why some were inconclusive</summary>" +
                               htmlTable(doubts) + "</details>";
}

}  // namespace

std::string htmlReport(const Results& results) {
  std::string fresh;
  std::string known;
  for (const ReportedFinding& each : results.findings)
    (each.known ? known : fresh) += findingHtml(each);
  const auto orNone = [](const std::string& html) {
    return html.empty() ? "<p>There are none.</p>" : html;
  };
  const std::vector<std::pair<std::string_view, std::string>> sections{
      {"New findings", orNone(fresh)},
      {"Findings by toolchain", versionsHtml(results)},
      {"Findings over time", findingsOverTime(results)},
      {"Checks", checksHtml(results.summary)},
      {"Compiler coverage", coverageHtml(results)},
      {"Rules", rulesHtml(results.summary.tally)},
      {"Pairs of features", featureCoverage(results.summary.tally)},
      {"Known findings", orNone(known)}};

  std::string gaps;
  for (const std::string& gap : gapsIn(results.summary))
    gaps += fmt::format(R"(<p class="bad"><b>{}</b></p>)", escaped(gap));
  std::string links;
  std::string body;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    links += fmt::format(R"(<a href="#part-{}">{}</a> )", i + 1, sections[i].first);
    body += fmt::format("<h2 id=\"part-{}\">{}</h2>\n{}\n", i + 1, sections[i].first,
                        sections[i].second);
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>wrtcheck: {0}</title><style>{1}</style>
<h1 class="{2}">{0}</h1><p>{3}</p>{4}<nav>{5}</nav>
{6}<script>{7}</script></html>
)",
                     headline(results), styleSheet, fresh.empty() && gaps.empty() ? "good" : "bad",
                     escaped(extent(results.summary)), gaps, links, body, pageScript);
}

}  // namespace wrtcheck::harness

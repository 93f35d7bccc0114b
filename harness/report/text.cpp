#include "harness/report/text.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "harness/io/quoting.h"
#include "model/program/feature.h"
#include "model/spec/catalogue.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::size_t pageWidth = 100;
constexpr std::size_t doubtsShown = 5;

bool isNumber(const std::string& cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789,") == std::string::npos;
}

std::string wrapped(std::string_view text) {
  std::string lines;
  std::size_t column = 0;
  for (const std::string_view word : swift::split(text, ' ')) {
    const bool fits = column + 1 + word.size() <= pageWidth;
    lines += column == 0 ? "  " : fits ? " " : "\n  ";
    column = (column == 0 || !fits ? 2 : column + 1) + word.size();
    lines += word;
  }
  return lines + "\n";
}

std::string describeFinding(const Finding& finding, const std::filesystem::path& out) {
  std::string text =
      fmt::format("\n{}: {} ({})\n", finding.id, finding.title, counted(finding.count, "hit"));
  for (const Variant* variant : variantsToShow(finding))
    text += quotedSources(*variant) + describeEvidence(*variant);
  text += describeAdvice(finding);
  for (const Trigger& each : finding.healedBy) {
    text +=
        fmt::format("  healed by {} at {}\n", each.cure.value_or(""), fmt::join(each.facts, ", "));
  }
  if (!finding.resembles.empty())
    text += fmt::format("  resembles {}\n", fmt::join(finding.resembles, ", "));
  return text + fmt::format("  stored    {}\n", (out / "findings" / finding.id).string());
}

std::string describeDoubts(const Tally& tally) {
  if (tally.doubts.empty()) return {};
  std::multimap<std::uint64_t, std::string, std::greater<>> byCount;
  for (const auto& [reason, count] : tally.doubts) byCount.emplace(count, reason);
  Table table;
  for (const auto& [count, reason] : byCount) {
    if (table.size() < doubtsShown) table.push_back({grouped(count), reason});
  }
  const std::size_t rest = byCount.size() - table.size();
  if (rest > 0) table.push_back({"", counted(rest, "more reason") + " in summary.json"});
  return "\nInconclusive\n" + layOut(table);
}

std::string describeFixes(const Summary& summary) {
  if (summary.tally.fixes.empty()) return {};
  Table table;
  for (const auto& [title, count] : summary.tally.fixes) table.push_back({grouped(count), title});
  return (summary.setup.baseline.empty() ? "\nKnown bugs that no longer show\n"
                                         : "\nWrong on the baseline, and right now\n") +
         layOut(table);
}

std::string describeRules(const Summary& summary) {
  std::vector<std::vector<std::string>> entries;
  std::vector<std::string_view> neverPassed;
  std::vector<std::string_view> neverBroken;
  for (const ast::Rule rule : ast::allRules()) {
    if (spec::info(rule).dialect != ast::Dialect::Shipped) continue;
    const auto found = summary.tally.rules.find(rule);
    const Coverage coverage = found != summary.tally.rules.end() ? found->second : Coverage{};
    if (coverage.passed == 0) neverPassed.push_back(name(rule));
    if (coverage.broken == 0) neverBroken.push_back(name(rule));
    entries.push_back(
        {std::string(name(rule)), grouped(coverage.passed), grouped(coverage.broken)});
  }
  // In two columns.
  Table table{{"rule", "passed", "broken", "", "rule", "passed", "broken"}};
  const std::size_t rows = (entries.size() + 1) / 2;
  for (std::size_t i = 0; i < rows; ++i) {
    std::vector<std::string>& row = table.emplace_back(entries[i]);
    row.emplace_back();
    if (i + rows < entries.size()) {
      row.insert(row.end(), entries[i + rows].begin(), entries[i + rows].end());
    }
  }
  const char* witness = summary.setup.toolchains.empty() ? "the reference" : "a real compiler";
  std::string text = fmt::format("\nRules, where {} agreed\n{}", witness, layOut(table));
  if (!neverPassed.empty()) {
    text += wrapped(fmt::format("Never passed: {}", fmt::join(neverPassed, ", ")));
  }
  if (!neverBroken.empty()) {
    text += wrapped(fmt::format("Never broken: {}", fmt::join(neverBroken, ", ")));
  }
  return text;
}

std::string describeFeatures(const Tally& tally) {
  if (tally.features.empty()) return {};
  std::vector<std::string> made;
  std::vector<std::string_view> never;
  for (const program::Feature feature : program::Features::all().list()) {
    const auto found = tally.features.find(std::string(name(feature)));
    if (found == tally.features.end()) {
      never.push_back(name(feature));
    } else {
      made.push_back(fmt::format("{}:{}", found->first, found->second));
    }
  }
  return "\nPrograms by feature\n" + wrapped(fmt::format("{}", fmt::join(made, " "))) +
         (never.empty() ? "" : wrapped(fmt::format("Never made: {}", fmt::join(never, ", "))));
}

}  // namespace

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
  return digits;
}

Table tableOfChecks(const Summary& summary) {
  Table table{{"check", "on", "agreed", "disagreed", "inconclusive", "skipped", "compares"}};
  const auto addRow = [&](checks::Check check, const std::string& label, std::string_view scope) {
    const Counts counts = countsOf(summary.tally, label, check);
    const std::string compared = counts.items > 0
                                     ? fmt::format("{} ({})", scope, grouped(counts.items))
                                     : std::string(scope);
    table.push_back({std::string(name(check)), label, grouped(counts.agreed),
                     grouped(counts.disagreed), grouped(counts.inconclusive),
                     grouped(counts.skipped),
                     counts.conclusive() > 0 ? compared : "NOTHING WAS CHECKED"});
  };
  for (const std::string& label : summary.setup.toolchains) {
    for (const checks::Check check : summary.setup.checks) addRow(check, label, scopeOf(check));
  }
  const auto own = summary.tally.counts.find(std::string(referenceLabel));
  if (own != summary.tally.counts.end()) {
    for (const auto& entry : own->second) addRow(entry.first, own->first, "our C++ with the model");
  }
  return table;
}

std::string layOut(const Table& table) {
  std::map<std::size_t, std::size_t> widths;
  std::map<std::size_t, bool> numeric;
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size());
      numeric[i] |= isNumber(row[i]);
    }
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - row[i].size(), ' ');
      text += "  " + (numeric[i] ? padding + row[i] : row[i] + padding);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string quotedSources(const Variant& variant) {
  std::string text;
  for (const syntax::Source& source : variant.sources) {
    // The other files of a derived program are the check's scaffolding.
    if (!variant.derivedFrom.empty() && &source != &variant.sources.back()) continue;
    if (variant.sources.size() > 1) text += fmt::format("    // {}\n", source.name);
    for (const std::string_view line : swift::split(swift::trimmed(source.text), '\n')) {
      text += fmt::format("    {}\n", line);
    }
  }
  return text;
}

Table tableOfAdvice(const Finding& finding) {
  Table table;
  if (finding.cause) table.push_back({"cause", *finding.cause});
  if (finding.workaround) table.push_back({"instead", *finding.workaround});
  if (finding.upstream) {
    table.push_back({finding.upstreamIsUmbrella ? "umbrella" : "upstream", *finding.upstream});
  } else if (finding.upstreamSearched) {
    table.push_back({"upstream", "no report found on " + *finding.upstreamSearched});
  }
  for (const std::string& link : finding.seeAlso) table.push_back({"see also", link});
  return table;
}

std::string describeAdvice(const Finding& finding) {
  std::string text;
  for (const auto& row : tableOfAdvice(finding))
    text += fmt::format("  {:<8}  {}\n", row[0], oneLine(row[1]));
  return text;
}

std::string describeEvidence(const Variant& variant) {
  std::string text =
      fmt::format("  {:<8}  {} on {}\n  expected  {}\n  observed  {}\n", name(variant.check),
                  name(variant.kind), variant.version, variant.expected, variant.observed);
  for (const auto& command : variant.commands) text += "  command   " + shellLine(command);
  if (variant.flaky) {
    text += fmt::format("  flaky     it failed in {} of {} runs\n", variant.flaky->failures,
                        variant.flaky->runs);
  }
  if (variant.provenance) {
    text += fmt::format("  found in  case {} of seed {}{}\n", variant.provenance->number,
                        variant.provenance->seed, variant.reduced ? "" : ", not fully reduced");
  }
  return text;
}

std::string describeFindings(const std::vector<ReportedFinding>& findings,
                             const std::filesystem::path& out) {
  Table known;
  std::string fresh;
  const Finding* example = nullptr;
  for (const auto& [finding, isKnown] : findings) {
    if (!isKnown) {
      fresh += describeFinding(finding, out);
      continue;
    }
    known.push_back({grouped(finding.count), fmt::format("{}: {}", finding.id, finding.title)});
    if (example == nullptr ||
        sizeOf(*bestVariants(finding)[0]) < sizeOf(*bestVariants(*example)[0]))
      example = &finding;
  }
  std::string text =
      known.empty() ? "" : "\n== Known findings, with their hits ==\n" + layOut(known);
  // The new ones come last, where a terminal leaves them in sight.
  if (!fresh.empty()) return text + "\n== New findings ==\n" + fresh;
  return example == nullptr ? text
                            : text + "\nThe smallest of these:" + describeFinding(*example, out);
}

std::vector<const Variant*> variantsToShow(const Finding& finding) {
  std::vector<const Variant*> variants = bestVariants(finding);
  // Beside a worse symptom, a wrong error is a detail.
  const Variant* worst = variants.front();
  std::erase_if(variants, [&](const Variant* each) {
    return each != worst && each->kind == checks::Kind::WrongAnswer;
  });
  return variants;
}

std::string describeVersions(const std::vector<ReportedFinding>& findings,
                             const std::vector<std::string>& labels) {
  if (findings.empty()) return {};
  return "\nWhich versions have each finding\n" + layOut(tableOfVersions(findings, labels));
}

Table tableOfVersions(const std::vector<ReportedFinding>& findings,
                      const std::vector<std::string>& labels) {
  Table table{{"finding"}};
  table.front().insert(table.front().end(), labels.begin(), labels.end());
  for (const ReportedFinding& each : findings) {
    std::vector<std::string>& row = table.emplace_back(std::vector{each.finding.id});
    for (const std::string& label : labels) {
      const auto found = each.finding.versions.find(label);
      row.emplace_back(found == each.finding.versions.end() ? "?" : found->second ? "yes" : "no");
    }
    row.emplace_back(each.known ? "" : "new");
  }
  return table;
}

std::string describeCoverage(const Summary& summary) {
  const auto& checks = summary.setup.checks;
  const bool seesRules = std::count(checks.begin(), checks.end(), checks::Check::Legality) > 0;
  return (seesRules && summary.tally.cases > 0 ? describeRules(summary) : "") +
         describeFeatures(summary.tally) + "\nChecks\n" + layOut(tableOfChecks(summary)) +
         (summary.tally.cured > 0
              ? wrapped(counted(summary.tally.cured, "case") + " had known bugs cured first.")
              : "") +
         describeDoubts(summary.tally) + describeFixes(summary);
}

std::string countFindings(const std::vector<ReportedFinding>& findings) {
  return countFindings(countNew(findings), findings.size());
}

std::string countFindings(std::size_t fresh, std::size_t all) {
  return fmt::format("{}, {} known", counted(fresh, "new finding"), all - fresh);
}

}  // namespace wrtcheck::harness

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "harness/io/quoting.h"
#include "harness/package/gradcheck/report/report.h"

namespace wrtcheck::gradcheck {
namespace {

constexpr std::size_t mostRightPartials = 12;

std::string indented(std::string_view text, const std::string& indent) {
  std::string result;
  for (const char each : text) {
    if (result.empty() || result.back() == '\n') result += indent;
    result += each;
  }
  return result;
}

std::string tableOf(const std::vector<Partial>& partials) {
  std::size_t width = 0;
  for (const Partial& each : partials) width = std::max(width, each.name.size());
  std::string text = fmt::format("{:{}}  {:>13}  {:>13}\n", "", width, "derivative", "numerical");
  std::size_t right = 0;
  for (const Partial& each : partials) {
    if (!each.differs && ++right > mostRightPartials) continue;
    text += fmt::format("{:{}}  {:>13.6g}  {:>13}{}\n", each.name, width, each.derivative,
                        each.numerical ? fmt::format("{:.6g}", *each.numerical) : "unclear",
                        each.differs ? "  <- differs" : "");
  }
  if (right > mostRightPartials)
    text += fmt::format("and {} more that do not differ\n", right - mostRightPartials);
  return text;
}

std::string headOf(const Checked& checked) {
  return fmt::format("{}:{}: {}: {}{}", checked.place.file, checked.place.line,
                     nameOf(checked.verdict), checked.fullName,
                     checked.known ? " (known bug " + checked.known->id + ")" : "");
}

std::string summaryOf(const Report& report, const Results& results) {
  std::map<Verdict, std::size_t, std::greater<>> counts;
  for (const Checked& each : results.declarations) ++counts[each.verdict];
  std::vector<std::string> parts;
  parts.reserve(counts.size() + 1);
  for (const auto& [verdict, count] : counts)
    parts.push_back(fmt::format("{} {}", count, nameOf(verdict)));
  if (results.hidden > 0) parts.push_back(fmt::format("{} more left out by #if", results.hidden));
  const std::size_t total = results.declarations.size();
  return fmt::format("{} declaration{} on Swift {} ({}, seed {}){}{}\n", total,
                     total == 1 ? "" : "s", results.version, report.configuration, report.seed,
                     parts.empty() ? "" : ": ", fmt::join(parts, ", "));
}

}  // namespace

std::string detailsOf(const Checked& checked) {
  std::string text;
  if (checked.rule) text += fmt::format("rule:  {}:{}\n", checked.rule->file, checked.rule->line);
  if (const std::optional<KnownBug>& bug = checked.known) {
    if (bug->cause) text += "cause: " + *bug->cause + "\n";
    if (bug->workaround) text += "avoid: " + *bug->workaround + "\n";
    if (bug->upstream) text += "see:   " + *bug->upstream + "\n";
  }
  if (!checked.evidence) return text;
  const Evidence& evidence = *checked.evidence;
  if (!evidence.instance.empty()) text += "with:  " + evidence.instance + "\n";
  for (const auto& [title, values] :
       {std::pair("input: ", &evidence.inputs), std::pair("seed:  ", &evidence.seed)}) {
    for (const NamedValue& each : *values) {
      text += fmt::format("{}{} = {}\n", &each == values->data() ? title : "       ", each.name,
                          each.value);
    }
  }
  if (!evidence.partials.empty()) text += "\n" + tableOf(evidence.partials);
  if (!evidence.test.empty())
    text += "\nA test to paste into that file:\n" + indented(evidence.test, "  ");
  return text;
}

std::string reportText(const Report& report) {
  std::string text;
  for (const Results& results : report.runs) {
    if (!text.empty()) text += "\n";
    std::vector<const Checked*> sorted;
    for (const Checked& each : results.declarations) sorted.push_back(&each);
    // What is wrong comes last, where a terminal shows it.
    std::stable_partition(sorted.begin(), sorted.end(),
                          [](const Checked* each) { return !isFault(each->verdict); });
    for (const Checked* each : sorted) {
      const bool isPlain = each->verdict == Verdict::Agrees && each->inherits.empty() &&
                           each->reason.find(';') == std::string::npos;
      text += (isFault(each->verdict) && !text.empty() ? "\n" : "") + headOf(*each) + "\n";
      if (!isPlain) text += indented(each->reason + "\n", "    ");
      if (isFault(each->verdict)) text += indented(detailsOf(*each), "    ");
    }
    text += (sorted.empty() ? "" : "\n") + summaryOf(report, results);
  }
  return harness::printable(text);
}

}  // namespace wrtcheck::gradcheck

#include "harness/report/pages/charts.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "harness/report/pages/common.h"
#include "harness/report/text.h"
#include "model/program/feature.h"

namespace wrtcheck::harness {
namespace {

constexpr double plotWidth = 720;
constexpr double plotHeight = 200;
constexpr std::size_t ticks = 4;

// How many things had come by each time.
struct Series {
  std::string_view label;
  std::string_view style;
  const std::multiset<double>& times;
};

std::string staircase(const Series& series, double end, double top) {
  std::string path = fmt::format("M0 {}", plotHeight);
  double count = 0;
  for (const double time : std::set(series.times.begin(), series.times.end())) {
    count += static_cast<double>(series.times.count(time));
    path += fmt::format("H{:.1f}V{:.1f}", time / end * plotWidth, plotHeight * (1 - count / top));
  }
  return fmt::format(R"(<path class="line {}" d="{}H{}"/>)", series.style, path, plotWidth);
}

std::string plot(std::string_view title, const std::vector<Series>& all, double end,
                 std::size_t most) {
  const std::size_t step = std::max<std::size_t>((most + ticks - 1) / ticks, 1);
  std::string svg = fmt::format(
      R"(<svg class="plot" viewBox="-55 -12 810 240" role="img" aria-label="{}">)", title);
  for (std::size_t i = 0; i <= ticks; ++i) {
    const double part = static_cast<double>(i) / ticks;
    svg += fmt::format(
        R"(<path class="grid" d="M0 {0}H{1}"/><text x="-8" y="{0}" dy="4" text-anchor="end">{2}</text>)",
        plotHeight * (1 - part), plotWidth, grouped(step * i));
    svg += fmt::format(R"(<text x="{}" y="{}" dy="20" text-anchor="middle">{}</text>)",
                       plotWidth * part, plotHeight, duration(end * part));
  }
  std::string legend;
  for (const Series& each : all) {
    svg += staircase(each, end, static_cast<double>(step * ticks));
    legend += fmt::format(R"(<b class="{}">&#9473; {}</b> &nbsp; )", each.style, each.label);
  }
  return fmt::format("{}</svg><p>{}</p>", svg, legend);
}

bool haveMet(const Tally& tally, const std::string& left, const std::string& right) {
  const auto partners = tally.pairs.find(std::min(left, right));
  return partners != tally.pairs.end() && partners->second.contains(std::max(left, right));
}

}  // namespace

std::string findingsOverTime(const Results& results) {
  std::multiset<double> all;
  std::multiset<double> fresh;
  for (const auto& [finding, known] : results.findings) {
    const auto time = results.summary.foundAfter.find(finding.id);
    if (time == results.summary.foundAfter.end()) continue;
    all.insert(time->second);
    if (!known) fresh.insert(time->second);
  }
  if (all.empty())
    return results.findings.empty() ? "<p>There are none.</p>"
                                    : "<p>This campaign has not recorded when they came.</p>";
  const double end = std::max({results.summary.seconds, *all.rbegin(), 1.0});
  return plot("Distinct findings over time", {{"all", "all", all}, {"new", "bad", fresh}}, end,
              all.size());
}

std::string blocksOverTime(const swift::BlockCoverage& coverage, double seconds) {
  std::multiset<double> all;
  std::multiset<double> reverse;
  for (const auto& [name, first, end] : coverage.map.functions) {
    const bool isReverse = isReverseMode(swift::areaOf(name));
    for (swift::BlockNumber i = first; i < end; ++i) {
      const std::optional<std::uint32_t> time = coverage.reachedAfter[i];
      if (time) all.insert(*time);
      if (time && isReverse) reverse.insert(*time);
    }
  }
  return plot("Blocks reached over time", {{"all", "all", all}, {"reverse mode", "good", reverse}},
              std::max({seconds, all.empty() ? 0 : *all.rbegin(), 1.0}), coverage.map.size());
}

std::string featureCoverage(const Tally& tally) {
  if (tally.features.empty()) return "<p>No program was run.</p>";
  std::vector<std::string> names;
  std::vector<std::string> never;
  for (const program::Feature feature : program::Features::all().list()) {
    const std::string each(name(feature));
    (tally.features.contains(each) ? names : never).push_back(each);
  }
  std::size_t holes = 0;
  std::string cells;
  std::string labels;
  std::string rows;
  for (std::size_t y = 0; y < names.size(); ++y) {
    std::vector<std::string_view> missed;
    for (std::size_t x = 0; x < names.size(); ++x) {
      if (x == y || haveMet(tally, names[x], names[y])) continue;
      missed.push_back(names[x]);
      cells += fmt::format("M{} {}h1v1h-1z", x, y);
    }
    holes += missed.size();
    labels += fmt::format(
        R"svg(<text x="-.5" y="{0}.8" text-anchor="end">{1}</text><text transform="rotate(-90)" x=".5" y="{0}.8">{1}</text>)svg",
        y, names[y]);
    rows += fmt::format(R"(<tr><td class="id">{}<td class="number">{}<td>{})", names[y],
                        grouped(tally.features.at(names[y])), fmt::join(missed, ", "));
  }
  const std::size_t pairs = names.size() * (names.size() - 1) / 2;
  std::string html = fmt::format(
      "<p>Programs had {} of {} features, and {} of the {} pairs of those. The holes are red. Some "
      "are pairs that no program can have.</p>",
      names.size(), program::featureCount, grouped(pairs - holes / 2), grouped(pairs));
  if (!never.empty())
    html += fmt::format(R"(<p><b class="bad">Never made:</b> {}</p>)", fmt::join(never, ", "));
  return html +
         fmt::format(
             R"(<svg class="matrix" viewBox="-15 -15 {0} {0}" role="img" aria-label="Pairs of features"><rect width="{1}" height="{1}"/><path d="{2}"/>{3}</svg>
<details><summary>The holes, by feature</summary><table><tr><th>feature<th>programs<th>never together with{4}</table></details>)",
             names.size() + 15, names.size(), cells, labels, rows);
}

}  // namespace wrtcheck::harness

#include "harness/report/pages/common.h"

#include <fmt/ranges.h>

#include "harness/io/quoting.h"
#include "harness/report/text.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {

std::string headline(const Results& results) {
  return (gapsIn(results.summary).empty() ? "" : "Incomplete: ") + countFindings(results.findings);
}

std::string extent(const Summary& summary) {
  std::set<std::uint64_t> seeds;
  for (const Part& part : partsOf(summary)) seeds.insert(part.setup.seed);
  const std::string subject =
      summary.setup.toolchains.empty()
          ? "no Swift toolchain, only the reference implementation"
          : fmt::format("Swift {}", fmt::join(summary.setup.toolchains, ", "));
  const Shard& shard = summary.setup.shard;
  const std::string division =
      !summary.parts.empty() ? ", merged from " + counted(summary.parts.size(), "campaign")
      : shard.count > 1      ? fmt::format(", shard {}/{}", shard.index, shard.count)
                             : "";
  return fmt::format("{} of seed{} {} on {}{}. It took {}, and {} of CPU time.",
                     counted(summary.tally.cases, "case"), seeds.size() > 1 ? "s" : "",
                     fmt::join(seeds, ", "), subject, division, duration(summary.seconds),
                     duration(summary.cpuSeconds));
}

std::string duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.3g} s", seconds);
  return seconds < 7200 ? fmt::format("{:.3g} min", seconds / 60)
                        : fmt::format("{:.3g} h", seconds / 3600);
}

std::string reproducingScript(const Variant& variant) {
  std::string script = "cd \"$(mktemp -d)\"\n";
  for (const syntax::Source& source : variant.sources) {
    std::string end = "SWIFT";
    while (swift::mentions(source.text, end)) end += '_';
    script += fmt::format("cat > {0} <<'{1}'\n{2}{3}{1}\n", shellQuoted(source.name), end,
                          source.text, source.text.ends_with('\n') ? "" : "\n");
  }
  for (const auto& command : variant.commands) script += shellLine(command);
  return script;
}

}  // namespace wrtcheck::harness

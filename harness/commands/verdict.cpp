#include "harness/commands/verdict.h"

#include <fmt/format.h>

#include "harness/commands/arguments.h"
#include "harness/io/terminal.h"
#include "harness/report/text.h"

namespace wrtcheck::harness {

ExitStatus announceVerdict(const Results& results, std::string_view done) {
  const std::vector<std::string> gaps = gapsIn(results.summary);
  for (const std::string& gap : gaps) show("{}\n", gap);
  show("{}: {}. {}\n", counted(results.summary.tally.cases, "case"),
       countFindings(results.findings), done);
  if (results.summary.setup.toolchains.empty()) show("{}\n", noToolchainNotice);
  if (!gaps.empty()) return ExitStatus::NoAnswer;
  return countNew(results.findings) > 0 ? ExitStatus::Findings : ExitStatus::Clean;
}

}  // namespace wrtcheck::harness

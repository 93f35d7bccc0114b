#include "harness/io/junit.h"

#include <fmt/format.h>

#include "harness/report/pages/common.h"
#include "harness/report/pages/pages.h"
#include "harness/report/text.h"

namespace wrtcheck::harness {

std::string junitReport(const Results& results) {
  using enum JunitCase::Outcome;
  const Summary& summary = results.summary;
  std::vector<JunitCase> cases;
  for (const std::string& gap : gapsIn(summary))
    cases.push_back({"wrtcheck.campaign", gap, Error, gap});
  for (const auto& [finding, known] : results.findings) {
    const Variant& variant = *bestVariants(finding).front();
    if (known) {
      cases.push_back(
          {"wrtcheck.known", finding.id, Skipped, finding.title, describeAdvice(finding)});
    } else {
      cases.push_back({"wrtcheck.new", finding.id, Failed, finding.title,
                       describeEvidence(variant) + describeAdvice(finding) + "\n" +
                           reproducingScript(variant)});
    }
  }
  for (const std::string& label : labelsUnderTest(summary.setup)) {
    for (const checks::Check check : summary.setup.checks) {
      const std::uint64_t compared = countsOf(summary.tally, label, check).conclusive();
      cases.push_back({"wrtcheck.checks", fmt::format("{} has run on {}", name(check), label),
                       compared > 0 ? Passed : Skipped, counted(compared, "case") + " compared"});
    }
  }
  return junitXml("wrtcheck", {{"wrtcheck", std::move(cases), summary.seconds}});
}

}  // namespace wrtcheck::harness

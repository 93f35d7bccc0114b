#include <fmt/format.h>

#include "harness/report/pages/common.h"
#include "harness/report/pages/markup.h"
#include "harness/report/pages/pages.h"
#include "harness/report/text.h"

namespace wrtcheck::harness {
namespace {

class Suite {
 public:
  enum class Outcome : std::uint8_t { Passed, Failed, Error, Skipped };

  void add(std::string_view group, std::string_view name, Outcome outcome, std::string_view message,
           std::string_view details = {}) {
    ++counts_[outcome];
    ++tests_;
    const char* element = outcome == Outcome::Failed  ? "failure"
                          : outcome == Outcome::Error ? "error"
                                                      : "skipped";
    const std::string body = outcome == Outcome::Passed
                                 ? fmt::format("<system-out>{}</system-out>", escaped(message))
                                 : fmt::format(R"(<{0} message="{1}">{2}</{0}>)", element,
                                               escaped(message), escaped(details));
    cases_ += fmt::format("    <testcase classname=\"wrtcheck.{}\" name=\"{}\">{}</testcase>\n",
                          escaped(group), escaped(name), body);
  }

  [[nodiscard]] std::string xml(double seconds) {
    return fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0}>
{1}  </testsuite>
</testsuites>
)",
        fmt::format(
            R"(name="wrtcheck" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")",
            tests_, counts_[Outcome::Failed], counts_[Outcome::Error], counts_[Outcome::Skipped],
            seconds),
        cases_);
  }

 private:
  std::map<Outcome, std::size_t> counts_;
  std::size_t tests_ = 0;
  std::string cases_;
};

}  // namespace

std::string junitReport(const Results& results) {
  using enum Suite::Outcome;
  const Summary& summary = results.summary;
  Suite suite;
  for (const std::string& gap : gapsIn(summary)) suite.add("campaign", gap, Error, gap);
  for (const auto& [finding, known] : results.findings) {
    const Variant& variant = *bestVariants(finding).front();
    if (known) {
      suite.add("known", finding.id, Skipped, finding.title);
    } else {
      suite.add("new", finding.id, Failed, finding.title,
                describeEvidence(variant) + "\n" + reproducingScript(variant));
    }
  }
  for (const std::string& label : labelsUnderTest(summary.setup)) {
    for (const checks::Check check : summary.setup.checks) {
      const std::uint64_t compared = countsOf(summary.tally, label, check).conclusive();
      suite.add("checks", fmt::format("{} has run on {}", name(check), label),
                compared > 0 ? Passed : Skipped, counted(compared, "case") + " compared");
    }
  }
  return suite.xml(summary.seconds);
}

}  // namespace wrtcheck::harness

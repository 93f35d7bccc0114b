#include "harness/io/junit.h"

#include <fmt/format.h>

#include "harness/package/gradcheck/report/report.h"

namespace wrtcheck::gradcheck {
namespace {

using enum harness::JunitCase::Outcome;

harness::JunitCase caseOf(const Checked& checked) {
  const Place& place = checked.place;
  if (checked.verdict == Verdict::Skipped)
    return {place.file, checked.fullName, Skipped, checked.reason};
  const std::string verdict(nameOf(checked.verdict));
  const std::string message =
      fmt::format("{}: {}{}", verdict, checked.reason,
                  checked.known ? " (known bug " + checked.known->id + ")" : "");
  if (!isFault(checked.verdict)) return {place.file, checked.fullName, Passed, message};
  return {place.file,
          checked.fullName,
          Failed,
          message,
          fmt::format("at:    {}:{}\n{}", place.file, place.line, detailsOf(checked)),
          verdict};
}

}  // namespace

std::string reportJunit(const Report& report) {
  std::vector<harness::JunitSuite> suites;
  for (const Results& results : report.runs) {
    suites.push_back({report.path + " on Swift " + results.version});
    for (const Checked& each : results.declarations) suites.back().cases.push_back(caseOf(each));
  }
  if (!report.failure.empty())
    suites.push_back({report.path, {{"wrtcheck", "gradcheck", Error, report.failure}}});
  return harness::junitXml("wrtcheck gradcheck", suites);
}

}  // namespace wrtcheck::gradcheck

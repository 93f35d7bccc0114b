#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/findings/summary.h"

// Results as plain text. Each part ends in a newline, or is empty.
namespace wrtcheck::harness {

using Table = std::vector<std::vector<std::string>>;

// In aligned columns, with numbers to the right.
[[nodiscard]] std::string layOut(const Table& table);

// These have a row of headings first.
[[nodiscard]] Table tableOfChecks(const Summary& summary);
[[nodiscard]] Table tableOfVersions(const std::vector<ReportedFinding>& findings,
                                    const std::vector<std::string>& labels);

// The best of each kind that is worth a reader's time.
[[nodiscard]] std::vector<const Variant*> variantsToShow(const Finding& finding);

// Such as "12,000".
[[nodiscard]] std::string grouped(std::uint64_t number);

// Such as "1 case" or "12,000 cases".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

[[nodiscard]] std::string quotedSources(const Variant& variant);
// The cause, the workaround and the links, where it has them.
[[nodiscard]] Table tableOfAdvice(const Finding& finding);
[[nodiscard]] std::string describeAdvice(const Finding& finding);

// What was expected and observed, and the command that shows it.
[[nodiscard]] std::string describeEvidence(const Variant& variant);

// A line for each known finding, then the new ones in full. `out` is where they are stored.
[[nodiscard]] std::string describeFindings(const std::vector<ReportedFinding>& findings,
                                           const std::filesystem::path& out);

// Which toolchains have each finding.
[[nodiscard]] std::string describeVersions(const std::vector<ReportedFinding>& findings,
                                           const std::vector<std::string>& labels);

// What each check has covered, why some were inconclusive, and how often each rule was exercised.
[[nodiscard]] std::string describeCoverage(const Summary& summary);

// Such as "2 new findings, 5 known". Without a newline.
[[nodiscard]] std::string countFindings(const std::vector<ReportedFinding>& findings);
[[nodiscard]] std::string countFindings(std::size_t fresh, std::size_t all);

}  // namespace wrtcheck::harness

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/findings/finding.h"
#include "harness/findings/summary.h"

// The JSON files. Readers throw InputError, with the path and the cause.
namespace wrtcheck::harness {

// Without the variants, which have files of their own. If the file at `path` has keys that this
// wrtcheck does not know, they are kept.
[[nodiscard]] std::string findingJson(const Finding& finding, const std::filesystem::path& path);
[[nodiscard]] Finding readFindingJson(const std::filesystem::path& path);

// With the names of the sources, but without their text and the output.
[[nodiscard]] std::string variantJson(const Variant& variant);
[[nodiscard]] Variant readVariantJson(const std::filesystem::path& path);

// The same without the keys that tell of a failure.
[[nodiscard]] std::string twinJson(const Variant& twin);
[[nodiscard]] Variant readTwinJson(const std::filesystem::path& path);

// It keeps the keys of the file at `path` likewise.
[[nodiscard]] std::string summaryJson(const Summary& summary,
                                      const std::vector<ReportedFinding>& findings,
                                      const std::filesystem::path& path);
[[nodiscard]] Summary readSummaryJson(const std::filesystem::path& path);
// For the id of each finding that a summary lists, whether it is known.
[[nodiscard]] std::map<std::string, bool> readListedFindings(const std::filesystem::path& path);

[[nodiscard]] std::string coverageJson(const std::vector<swift::BlockCoverage>& coverage);
[[nodiscard]] std::vector<swift::BlockCoverage> readCoverageJson(const std::filesystem::path& path);

}  // namespace wrtcheck::harness

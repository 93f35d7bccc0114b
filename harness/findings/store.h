#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "harness/findings/finding.h"
#include "harness/findings/summary.h"

namespace wrtcheck::harness {

inline constexpr std::string_view htmlFile = "report.html";
inline constexpr std::string_view junitFile = "junit.xml";
inline constexpr std::string_view markdownFile = "summary.md";

// Those in the folder of one finding, in a folder of such folders, or in the output of a run, by
// id. Throws InputError.
[[nodiscard]] std::vector<Finding> loadFindings(const std::filesystem::path& folder);

// The same, but a folder above a list is refused: it would make every known bug new.
[[nodiscard]] std::vector<Finding> loadKnownList(const std::filesystem::path& folder);

[[nodiscard]] bool isCampaign(const std::filesystem::path& folder);

// Those of a campaign, which may still be running. Throws InputError.
[[nodiscard]] Results loadResults(const std::filesystem::path& folder);

// The known findings that belong to this program, in its checkout or installation.
[[nodiscard]] std::optional<std::filesystem::path> defaultKnownFolder();

// The one that is given, or else the default. Throws InputError.
[[nodiscard]] std::filesystem::path knownFolder(const std::optional<std::string>& given);

// The finding in that folder, or else the known one with that id. Throws InputError.
[[nodiscard]] Finding loadNamedFinding(const std::string& folderOrId,
                                       const std::optional<std::string>& known);

// A folder of known findings, locked against other writers.
class KnownList {
 public:
  // Makes the folder if need be. Throws InputError.
  explicit KnownList(std::filesystem::path folder);
  KnownList(const KnownList&) = delete;
  KnownList& operator=(const KnownList&) = delete;
  ~KnownList();

  [[nodiscard]] std::vector<Finding> findings() const { return loadFindings(folder_); }
  // Gives the folder of the entry.
  [[nodiscard]] std::filesystem::path save(const Finding& finding) const;

 private:
  // By id. Throws InputError if two have one.
  [[nodiscard]] std::map<std::string, std::filesystem::path> places() const;

  std::filesystem::path folder_;
  int lock_ = -1;
};

// The output folder of a run, locked against other runs. Whatever is saved appears whole or not at
// all, and no variant is ever rewritten.
class Store {
 public:
  // Makes the folder if need be. Throws InputError.
  explicit Store(std::filesystem::path folder);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::vector<Finding> findings() const;
  [[nodiscard]] std::optional<Summary> summary() const;
  [[nodiscard]] std::vector<swift::BlockCoverage> coverage() const;
  [[nodiscard]] FeedbackCorpus corpus() const;
  // Those of the findings in the summary, whose own files need not be whole.
  [[nodiscard]] std::vector<std::string> listedIds() const;

  // Takes in what somebody has edited since it was saved.
  void refresh(Finding& finding) const;
  void save(const Finding& finding) const;
  void save(const Summary& summary, const std::vector<ReportedFinding>& findings) const;
  void save(const std::vector<swift::BlockCoverage>& coverage) const;
  void save(const std::string& name, const CorpusEntry& entry) const;
  // Puts the results of a merge in the place of those of an earlier one, and of its report. Throws
  // InputError, and changes nothing, if that would lose an edit.
  void replace(const Results& merged) const;

 private:
  std::filesystem::path folder_;
  int lock_ = -1;
};

}  // namespace wrtcheck::harness

#include "harness/findings/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "harness/findings/finding_folder.h"
#include "harness/findings/formats.h"
#include "harness/findings/repro_file.h"
#include "harness/io/files.h"
#include "harness/io/output_folder.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lockFile = ".wrtcheck-lock";
constexpr std::string_view summaryFile = "summary.json";
constexpr std::string_view findingsFolder = "findings";
constexpr std::string_view coverageFile = "coverage.json";
constexpr std::string_view corpusFolder = "corpus";
constexpr std::string_view treeSuffix = ".tree.json";

std::vector<swift::BlockCoverage> loadCoverage(const fs::path& folder) {
  return fs::exists(folder / coverageFile) ? readCoverageJson(folder / coverageFile)
                                           : std::vector<swift::BlockCoverage>{};
}

FeedbackCorpus loadCorpus(const fs::path& folder) {
  FeedbackCorpus corpus;
  std::error_code absent;
  for (const fs::path& tree : fs::directory_iterator(folder / corpusFolder, absent)) {
    std::string name = tree.filename();
    if (!name.ends_with(treeSuffix)) continue;
    name.resize(name.size() - treeSuffix.size());
    const fs::path source = tree.parent_path() / (name + ".swift");
    corpus[name] = {fs::exists(source) ? readFile(source) : "", readFile(tree)};
  }
  return corpus;
}

// Those that hold a finding, by name.
std::vector<fs::path> findingFoldersIn(const fs::path& folder) {
  std::vector<fs::path> places;
  for (const fs::path& place : fs::directory_iterator(folder)) {
    if (!place.filename().string().starts_with('.') && fs::is_directory(place) &&
        (fs::exists(place / findingFile) || fs::exists(place / variantsFolder)))
      places.push_back(place);
  }
  std::ranges::sort(places);
  return places;
}

// In one step, so that a kill leaves no half of it.
void removeFolder(const fs::path& folder) {
  if (!fs::exists(folder)) return;
  fs::rename(folder, unfinishedPath(folder));
  fs::remove_all(unfinishedPath(folder));
}

// What a kill has cut short.
void removeUnfinished(const fs::path& folder) {
  std::vector<fs::path> unfinished;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == unfinishedExtension) unfinished.push_back(entry->path());
  }
  for (const fs::path& path : unfinished) fs::remove_all(path, error);
}

// Makes `innermost`, which is in `folder`, and gives the descriptor that holds the lock on that.
int makeAndLock(const fs::path& folder, const fs::path& innermost) {
  std::error_code error;
  fs::create_directories(innermost, error);
  const bool writable = !error && access(folder.c_str(), W_OK) == 0;
  // Across NFS clients, a lock holds only on a regular file that is open for writing.
  const int lock =
      writable ? open((folder / lockFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
  if (lock < 0) {
    throw InputError(fmt::format("cannot write to {}: {}", folder.string(),
                                 error ? error.message() : std::generic_category().message(errno)));
  }
  // Some network file systems have no locks, which is no reason to refuse them.
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock);
    throw InputError(folder.string() + " is in use by another run");
  }
  return lock;
}

}  // namespace

std::vector<Finding> loadFindings(const fs::path& folder) {
  try {
    if (fs::exists(folder / findingFile)) return {loadFinding(folder)};
    if (fs::is_directory(folder / findingsFolder) && fs::exists(folder / summaryFile)) {
      return loadFindings(folder / findingsFolder);
    }
    // Of a finding and a copy of it, the one in the folder of its id counts.
    std::map<std::string, Finding> byId;
    for (const fs::path& place : findingFoldersIn(folder)) {
      Finding finding = loadFinding(place);
      if (Finding& slot = byId[finding.id]; slot.id.empty() || place.filename() == finding.id)
        slot = std::move(finding);
    }
    std::vector<Finding> findings;
    findings.reserve(byId.size());
    for (auto& entry : byId) findings.push_back(std::move(entry.second));
    return findings;
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("{}: {}", folder.string(), error.code().message()));
  }
}

std::vector<Finding> loadKnownList(const fs::path& folder) {
  std::vector<Finding> entries = loadFindings(folder);
  constexpr int deepest = 3;
  std::error_code error;
  for (fs::recursive_directory_iterator inner(folder, error), end; entries.empty() && inner != end;
       inner.increment(error)) {
    const fs::path& path = inner->path();
    if (inner.depth() == deepest || path.filename().string().starts_with('.'))
      inner.disable_recursion_pending();
    if (path.filename() != findingFile) continue;
    throw InputError(fmt::format("--known {}: it holds no finding itself. Did you mean {}?",
                                 folder.string(), path.parent_path().parent_path().string()));
  }
  return entries;
}

bool isCampaign(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / summaryFile, ignored);
}

Results loadResults(const fs::path& folder) {
  if (std::error_code ignored; !fs::exists(folder / summaryFile, ignored)) {
    throw InputError(
        fmt::format("{}: {}", folder.string(),
                    fs::is_directory(folder, ignored)
                        ? "it has no summary.json, so it is not the --out of a campaign"
                    : fs::exists(folder, ignored) ? "it is no folder"
                                                  : "no such folder"));
  }
  Results results{
      readSummaryJson(folder / summaryFile), {}, loadCoverage(folder), loadCorpus(folder)};
  std::map<std::string, bool> listed = readListedFindings(folder / summaryFile);
  // Archives leave out empty folders.
  if (fs::exists(folder / findingsFolder)) {
    for (Finding& finding : loadFindings(folder / findingsFolder)) {
      const auto entry = listed.extract(finding.id);
      finding.count = hitsOf(results.summary.tally, finding.id);
      results.findings.push_back({std::move(finding), entry && entry.mapped()});
    }
  }
  if (!listed.empty()) {
    throw InputError(
        fmt::format("{} is damaged: its summary lists the finding {}, which is not there",
                    folder.string(), listed.begin()->first));
  }
  std::ranges::stable_sort(results.findings, {}, &ReportedFinding::known);
  return results;
}

std::optional<fs::path> defaultKnownFolder() {
  std::error_code ignored;
  const fs::path root = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  for (const char* place : {"corpus/findings", "share/wrtcheck/findings"}) {
    if (fs::is_directory(root / place, ignored)) return root / place;
  }
  return std::nullopt;
}

fs::path knownFolder(const std::optional<std::string>& given) {
  if (given) return *given;
  if (const auto folder = defaultKnownFolder()) return *folder;
  throw InputError("there is no known list beside this program; give --known DIR");
}

Finding loadNamedFinding(const std::string& folderOrId, const std::optional<std::string>& known) {
  std::error_code ignored;
  const fs::path path = folderOrId;
  if (fs::exists(path / findingFile, ignored)) return loadFindings(path).at(0);
  // Such as its repro.swift.
  if (fs::is_regular_file(path, ignored) && fs::exists(path.parent_path() / findingFile, ignored)) {
    return loadFindings(fs::absolute(path).parent_path()).at(0);
  }
  if (folderOrId.find('/') == std::string::npos && fs::is_directory(knownFolder(known), ignored)) {
    const std::vector<Finding> findings = loadKnownList(knownFolder(known));
    if (const Finding* found = findById(findings, folderOrId)) return *found;
  }
  throw InputError(fmt::format(
      "'{}' is no folder with a {}, such as OUT/findings/ID, and no id in the known list",
      folderOrId, findingFile));
}

KnownList::KnownList(fs::path folder) : folder_(std::move(folder)) {
  if (fs::exists(folder_ / findingFile) || fs::exists(folder_ / summaryFile)) {
    throw InputError(folder_.string() + " is a finding or a run, and no folder of findings");
  }
  if (fs::is_directory(folder_)) {
    static_cast<void>(loadKnownList(folder_));
    static_cast<void>(places());
  }
  lock_ = makeAndLock(folder_, folder_);
}

KnownList::~KnownList() { close(lock_); }

std::map<std::string, fs::path> KnownList::places() const {
  std::map<std::string, fs::path> byId;
  for (const fs::path& place : findingFoldersIn(folder_)) {
    const auto [first, isNew] = byId.emplace(readFindingJson(place / findingFile).id, place);
    if (isNew) continue;
    throw InputError(fmt::format("{} and {} both have the id {}; move one out of the list",
                                 first->second.string(), place.string(), first->first));
  }
  return byId;
}

fs::path KnownList::save(const Finding& finding) const {
  // Somebody may have renamed its folder.
  auto all = places();
  const auto [entry, isNew] = all.emplace(finding.id, folder_ / finding.id);
  if (isNew && fs::exists(entry->second))
    throw InputError(entry->second.string() + " is in the way");
  saveFinding(finding, entry->second);
  return entry->second;
}

Store::Store(fs::path folder)
    : folder_(std::move(folder)), lock_(makeAndLock(folder_, folder_ / findingsFolder)) {
  removeUnfinished(folder_ / findingsFolder);
}

Store::~Store() { close(lock_); }

std::vector<Finding> Store::findings() const { return loadFindings(folder_ / findingsFolder); }

std::optional<Summary> Store::summary() const {
  if (!fs::exists(folder_ / summaryFile)) return std::nullopt;
  return readSummaryJson(folder_ / summaryFile);
}

std::vector<swift::BlockCoverage> Store::coverage() const { return loadCoverage(folder_); }

FeedbackCorpus Store::corpus() const { return loadCorpus(folder_); }

std::vector<std::string> Store::listedIds() const {
  std::vector<std::string> ids;
  for (const auto& entry : readListedFindings(folder_ / summaryFile)) ids.push_back(entry.first);
  return ids;
}

void Store::refresh(Finding& finding) const {
  const fs::path place = folder_ / findingsFolder / finding.id;
  if (fs::exists(place / findingFile)) finding = loadFinding(place);
}

void Store::save(const Finding& finding) const {
  saveFinding(finding, folder_ / findingsFolder / finding.id);
}

void Store::save(const Summary& summary, const std::vector<ReportedFinding>& findings) const {
  writeFile(folder_ / summaryFile, summaryJson(summary, findings, folder_ / summaryFile));
}

void Store::save(const std::vector<swift::BlockCoverage>& coverage) const {
  if (!coverage.empty()) writeFile(folder_ / coverageFile, coverageJson(coverage));
}

void Store::save(const std::string& name, const CorpusEntry& entry) const {
  const fs::path place = folder_ / corpusFolder;
  const fs::path tree = place / (name + std::string(treeSuffix));
  if (fs::exists(tree)) return;
  fs::create_directories(place);
  // The tree comes last, since it makes the two an entry.
  if (const fs::path source = place / (name + ".swift");
      !entry.source.empty() && !fs::exists(source))
    writeFile(source, entry.source);
  writeFile(tree, entry.tree);
}

void Store::replace(const Results& merged) const {
  OutputFolder output(folder_);
  // Without the digests, which an archive may drop, nothing says whether they have been edited.
  if (isCampaign(folder_) && !output.hasWritten(summaryFile)) {
    if (!fs::is_empty(folder_ / findingsFolder)) output.setAside(findingsFolder);
    if (fs::exists(folder_ / coverageFile)) output.setAside(coverageFile);
    output.setAside(summaryFile);
    fs::create_directory(folder_ / findingsFolder);
  }
  std::vector<fs::path> old;
  for (const fs::path& place : fs::directory_iterator(folder_ / findingsFolder)) {
    if (!hasFinding(merged, place.filename())) continue;
    const fs::path& name = old.emplace_back(findingsFolder / place.filename());
    if (!fs::is_directory(fs::symlink_status(place))) output.requireReplaceable(name);
    for (const std::string_view part : {findingFile, variantsFolder, twinFolder})
      output.requireReplaceable(name / part);
  }
  std::map<fs::path, std::string> files{
      {summaryFile, summaryJson(merged.summary, merged.findings, {})}};
  if (!merged.coverage.empty()) files[coverageFile] = coverageJson(merged.coverage);
  // The summary comes first, since it marks the folder as one that a merge may replace.
  output.write(files);
  for (const std::string_view page : {htmlFile, junitFile, markdownFile}) output.remove(page);
  for (const fs::path& name : old) {
    for (const std::string_view file : {reproFileName, findingFile}) output.remove(name / file);
    for (const std::string_view part : {twinFolder, variantsFolder})
      removeFolder(folder_ / name / part);
    if (fs::is_empty(folder_ / name)) fs::remove(folder_ / name);
  }
  for (const auto& [finding, known] : merged.findings) {
    for (const auto& [name, text] : filesOf(finding))
      output.record(fs::path(findingsFolder) / finding.id / name, text);
    save(finding);
  }
  for (const auto& [name, entry] : merged.corpus) save(name, entry);
}

}  // namespace wrtcheck::harness

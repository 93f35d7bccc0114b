#include "harness/findings/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "harness/findings/formats.h"
#include "harness/io/files.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view findingFile = "finding.json";
constexpr std::string_view variantFile = "variant.json";
constexpr std::string_view outputFile = "output.txt";
constexpr std::string_view treeFile = "tree.json";
constexpr std::string_view twinFolder = "twin";
constexpr std::string_view summaryFile = "summary.json";
constexpr std::string_view findingsFolder = "findings";
constexpr std::string_view coverageFile = "coverage.json";
constexpr std::string_view corpusFolder = "corpus";
constexpr std::string_view treeSuffix = ".tree.json";

fs::path variantFolder(const fs::path& finding, std::size_t position) {
  return finding / "variants" / std::to_string(position + 1);
}

Variant withFiles(Variant variant, const fs::path& folder) {
  for (auto* sources : {&variant.sources, &variant.derivedFrom}) {
    for (syntax::Source& source : *sources) source.text = readFile(folder / source.name);
  }
  if (fs::exists(folder / treeFile)) variant.tree = readFile(folder / treeFile);
  return variant;
}

Finding loadFinding(const fs::path& folder) {
  Finding finding = readFindingJson(folder / findingFile);
  for (std::size_t i = 0; i == 0 || fs::exists(variantFolder(folder, i)); ++i) {
    const fs::path place = variantFolder(folder, i);
    Variant& variant =
        finding.variants.emplace_back(withFiles(readVariantJson(place / variantFile), place));
    variant.output = readFile(place / outputFile);
    finding.fingerprints.insert(variant.fingerprint);
  }
  if (const fs::path place = folder / twinFolder; fs::exists(place))
    finding.twin = withFiles(readTwinJson(place / variantFile), place);
  return finding;
}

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

// Fills a hidden folder, and gives it its name when it is complete.
template <class Fill>
void makeFolder(const fs::path& folder, const Fill& fill) {
  const fs::path temporary = folder.parent_path() / ("." + folder.filename().string() + ".tmp");
  fs::remove_all(temporary);
  fs::create_directories(temporary);
  fill(temporary);
  fs::rename(temporary, folder);
}

void writeVariant(const Variant& variant, const std::string& json, const fs::path& folder) {
  for (const auto* sources : {&variant.sources, &variant.derivedFrom}) {
    for (const syntax::Source& source : *sources) writeFile(folder / source.name, source.text);
  }
  writeFile(folder / outputFile, variant.output);
  if (variant.tree) writeFile(folder / treeFile, *variant.tree);
  writeFile(folder / variantFile, json);
}

void writeFinding(const Finding& finding, const fs::path& folder) {
  for (std::size_t i = 0; i < finding.variants.size(); ++i) {
    if (fs::exists(variantFolder(folder, i))) continue;
    makeFolder(variantFolder(folder, i), [&](const fs::path& place) {
      writeVariant(finding.variants[i], variantJson(finding.variants[i]), place);
    });
  }
  if (finding.twin && !fs::exists(folder / twinFolder)) {
    const Variant& twin = *finding.twin;
    makeFolder(folder / twinFolder,
               [&](const fs::path& place) { writeVariant(twin, twinJson(twin), place); });
  }
  writeFile(folder / "repro.swift", bestVariants(finding).front()->sources.back().text);
  writeFile(folder / findingFile, findingJson(finding, folder / findingFile));
}

// What a kill has cut short.
void removeUnfinished(const fs::path& folder) {
  std::vector<fs::path> unfinished;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') && name.ends_with(".tmp")) unfinished.push_back(entry->path());
  }
  for (const fs::path& path : unfinished) fs::remove_all(path, error);
}

// Makes `innermost`, which is in `folder`, and gives the descriptor that holds the lock on that.
int makeAndLock(const fs::path& folder, const fs::path& innermost) {
  std::error_code error;
  fs::create_directories(innermost, error);
  const bool writable = !error && access(folder.c_str(), W_OK) == 0;
  const int lock = writable ? open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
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
    std::vector<Finding> findings;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (!hidden && entry.is_directory() &&
          (fs::exists(entry.path() / findingFile) || fs::exists(entry.path() / "variants"))) {
        findings.push_back(loadFinding(entry.path()));
      }
    }
    std::sort(findings.begin(), findings.end(),
              [](const Finding& left, const Finding& right) { return left.id < right.id; });
    return findings;
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("{}: {}", folder.string(), error.code().message()));
  }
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
    const std::vector<Finding> findings = loadFindings(knownFolder(known));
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
  lock_ = makeAndLock(folder_, folder_);
}

KnownList::~KnownList() { close(lock_); }

fs::path KnownList::save(const Finding& finding) const {
  // Somebody may have renamed its folder.
  fs::path place = folder_ / finding.id;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (entry.path().filename().string().starts_with('.') ||
        !fs::exists(entry.path() / findingFile))
      continue;
    if (readFindingJson(entry.path() / findingFile).id != finding.id) continue;
    writeFinding(finding, entry.path());
    return entry.path();
  }
  if (fs::exists(place)) throw InputError(place.string() + " is in the way");
  makeFolder(place, [&](const fs::path& temporary) { writeFinding(finding, temporary); });
  return place;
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

void Store::save(const Finding& finding) const {
  const fs::path place = folder_ / findingsFolder / finding.id;
  if (fs::exists(place)) {
    writeFinding(finding, place);
  } else {
    makeFolder(place, [&](const fs::path& temporary) { writeFinding(finding, temporary); });
  }
}

void Store::save(const Summary& summary, const std::vector<ReportedFinding>& findings) const {
  writeFile(folder_ / summaryFile, summaryJson(summary, findings));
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
  if (!entry.source.empty()) writeFile(place / (name + ".swift"), entry.source);
  writeFile(tree, entry.tree);
}

void Store::replace(const Results& merged) const {
  // The summary comes first, since it marks the folder as one that a merge may replace.
  save(merged.summary, merged.findings);
  for (const std::string_view page : {htmlFile, junitFile, markdownFile})
    fs::remove(folder_ / page);
  const std::vector<fs::path> old(fs::directory_iterator(folder_ / findingsFolder), {});
  for (const fs::path& place : old) {
    if (hasFinding(merged, place.filename())) fs::remove_all(place);
  }
  for (const ReportedFinding& each : merged.findings) save(each.finding);
  save(merged.coverage);
  for (const auto& [name, entry] : merged.corpus) save(name, entry);
}

}  // namespace wrtcheck::harness

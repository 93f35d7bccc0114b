#include "harness/findings/store.h"

#include <fcntl.h>
#include <fmt/core.h>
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
constexpr std::string_view summaryFile = "summary.json";
constexpr std::string_view findingsFolder = "findings";

fs::path variantFolder(const fs::path& finding, std::size_t position) {
  return finding / "variants" / std::to_string(position + 1);
}

Finding loadFinding(const fs::path& folder) {
  Finding finding = readFindingJson(folder / findingFile);
  for (std::size_t i = 0; i == 0 || fs::exists(variantFolder(folder, i)); ++i) {
    const fs::path place = variantFolder(folder, i);
    Variant& variant = finding.variants.emplace_back(readVariantJson(place / variantFile));
    for (auto* sources : {&variant.sources, &variant.derivedFrom}) {
      for (syntax::Source& source : *sources) source.text = readFile(place / source.name);
    }
    variant.output = readFile(place / outputFile);
    finding.fingerprints.insert(variant.fingerprint);
  }
  return finding;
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

void writeVariant(const Variant& variant, const fs::path& folder) {
  for (const auto* sources : {&variant.sources, &variant.derivedFrom}) {
    for (const syntax::Source& source : *sources) writeFile(folder / source.name, source.text);
  }
  writeFile(folder / outputFile, variant.output);
  writeFile(folder / variantFile, variantJson(variant));
}

void writeFinding(const Finding& finding, const fs::path& folder) {
  for (std::size_t i = 0; i < finding.variants.size(); ++i) {
    if (fs::exists(variantFolder(folder, i))) continue;
    makeFolder(variantFolder(folder, i),
               [&](const fs::path& place) { writeVariant(finding.variants[i], place); });
  }
  writeFile(folder / "repro.swift", bestVariants(finding).front()->sources.back().text);
  writeFile(folder / findingFile, findingJson(finding));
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

std::optional<fs::path> defaultKnownFolder() {
  std::error_code ignored;
  const fs::path root = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  for (const char* place : {"corpus/findings", "share/wrtcheck/findings"}) {
    if (fs::is_directory(root / place, ignored)) return root / place;
  }
  return std::nullopt;
}

Store::Store(fs::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  fs::create_directories(folder_ / findingsFolder, error);
  if (!error && access(folder_.c_str(), W_OK) == 0) {
    lock_ = open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  }
  if (lock_ < 0) {
    throw InputError(fmt::format("cannot write to {}: {}", folder_.string(),
                                 error ? error.message() : std::generic_category().message(errno)));
  }
  // Some network file systems have no locks, which is no reason to refuse them.
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw InputError(folder_.string() + " is in use by another run");
  }
}

Store::~Store() { close(lock_); }

std::vector<Finding> Store::findings() const { return loadFindings(folder_ / findingsFolder); }

std::optional<Summary> Store::summary() const {
  if (!fs::exists(folder_ / summaryFile)) return std::nullopt;
  return readSummaryJson(folder_ / summaryFile);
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

}  // namespace wrtcheck::harness

#include "harness/io/output_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;

// Lines are only ever appended, and before the file is written. So neither a kill nor a second
// command in the folder can make a file of ours look like a user's.
constexpr std::string_view digestsFile = ".wrtcheck-written";

std::string digestOf(std::string_view text) {
  return fmt::format("{:016x}", swift::stableHash(text));
}

bool looksLikeReport(std::string_view text) {
  constexpr std::size_t head = 200;
  constexpr std::array marks{"<title>wrtcheck: ", "<testsuites name=\"wrtcheck"};
  return text.starts_with("# wrtcheck: ") || std::ranges::any_of(marks, [&](const char* mark) {
           return swift::mentions(text.substr(0, head), mark);
         });
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder) : folder_(std::move(folder)) {
  std::ifstream lines(folder_ / digestsFile);
  for (std::string line; std::getline(lines, line);)
    digests_[std::string(swift::after(line, " "))].emplace(swift::before(line, " "));
}

bool OutputFolder::hasWritten(const fs::path& name) const { return digests_.contains(name); }

OutputFolder::Author OutputFolder::authorOf(const fs::path& name) const {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(folder_ / name, absent);
  if (!fs::exists(status)) return Author::None;
  if (!fs::is_regular_file(status)) return Author::User;
  const std::string text = readFile(folder_ / name);
  if (text.empty()) return Author::None;
  if (!hasWritten(name)) return looksLikeReport(text) ? Author::Unknown : Author::User;
  return digests_.at(name).contains(digestOf(text)) ? Author::Wrtcheck : Author::User;
}

void OutputFolder::requireReplaceable(const fs::path& name) const {
  std::error_code absent;
  if (fs::is_directory(fs::symlink_status(folder_ / name, absent)) && !hasWritten(name)) {
    for (const fs::path& inner : fs::directory_iterator(folder_ / name))
      requireReplaceable(name / inner.filename());
  } else if (authorOf(name) == Author::User) {
    throw InputError(fmt::format("{} {}, so it is not replaced; move it away, or write elsewhere",
                                 (folder_ / name).string(),
                                 hasWritten(name) ? "has been changed since wrtcheck wrote it"
                                                  : "was not written by wrtcheck"));
  }
}

void OutputFolder::write(const std::map<fs::path, std::string>& files) {
  std::error_code error;
  std::vector<fs::path> changed;
  for (const auto& [name, text] : files) {
    if (fs::is_regular_file(folder_ / name, error) && readFile(folder_ / name) == text) continue;
    if (fs::is_directory(folder_ / name, error))
      throw InputError((folder_ / name).string() + " is a folder");
    requireReplaceable(name);
    changed.push_back(name);
  }
  if (fs::create_directories(folder_, error); error)
    throw InputError(fmt::format("cannot write to '{}': {}", folder_.string(), error.message()));
  for (const fs::path& name : changed) {
    if (authorOf(name) == Author::Unknown) setAside(name);
    record(name, files.at(name));
    writeFile(folder_ / name, files.at(name));
  }
}

void OutputFolder::record(const fs::path& name, std::string_view text) {
  const std::string digest = digestOf(text);
  if (!digests_[name].insert(digest).second) return;
  std::ofstream lines(folder_ / digestsFile, std::ios::app);
  if (!(lines << fmt::format("{} {}\n", digest, oneLine(name.string())) << std::flush)) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + (folder_ / digestsFile).string());
  }
}

void OutputFolder::remove(const fs::path& name) const {
  const Author author = authorOf(name);
  if (author == Author::Wrtcheck) fs::remove(folder_ / name);
  if (author == Author::Unknown) setAside(name);
}

void OutputFolder::setAside(const fs::path& name) const {
  fs::path backup;
  for (int nth = 1; backup.empty() || fs::exists(fs::symlink_status(backup)); ++nth)
    backup = fmt::format("{}.~{}~", (folder_ / name).string(), nth);
  fs::rename(folder_ / name, backup);
  show(stderr, "{} may have been edited, so it is kept as {}\n", name.string(), backup.string());
}

}  // namespace wrtcheck::harness

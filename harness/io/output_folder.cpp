#include "harness/io/output_folder.h"

#include <fmt/format.h>
#include <unistd.h>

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
// command in the folder can make a file of ours look like a user's. Each account has its own.
constexpr std::string_view digestsPrefix = ".wrtcheck-written-";

// Our own files may be larger than any input.
std::string startOf(const fs::path& path, std::uintmax_t bytes) {
  std::string text(std::min(fs::file_size(path), bytes), '\0');
  std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text));
  return text;
}

std::string digestOf(std::string_view text) {
  return fmt::format("{:016x}", swift::stableHash(text));
}

bool looksLikeReport(const fs::path& path) {
  const std::string text = startOf(path, 200);
  constexpr std::array marks{"<title>wrtcheck: ", "<testsuites name=\"wrtcheck"};
  return text.starts_with("# wrtcheck: ") ||
         std::ranges::any_of(marks, [&](const char* mark) { return swift::mentions(text, mark); });
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder) : folder_(std::move(folder)) {
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(folder_, absent)) {
    if (!file.filename().string().starts_with(digestsPrefix)) continue;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);)
      digests_[std::string(swift::after(line, " "))].emplace(swift::before(line, " "));
  }
}

bool OutputFolder::hasWritten(const fs::path& name) const { return digests_.contains(name); }

OutputFolder::Author OutputFolder::authorOf(const fs::path& name) const {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(folder_ / name, absent);
  if (!fs::exists(status)) return Author::None;
  if (!fs::is_regular_file(status)) return Author::User;
  if (fs::is_empty(folder_ / name)) return Author::None;
  if (!hasWritten(name)) return looksLikeReport(folder_ / name) ? Author::Unknown : Author::User;
  return digests_.at(name).contains(digestOf(startOf(folder_ / name, UINTMAX_MAX)))
             ? Author::Wrtcheck
             : Author::User;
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
  std::map<fs::path, Author> changed;
  for (const auto& [name, text] : files) {
    const fs::path path = folder_ / name;
    if (fs::is_regular_file(path, error) && startOf(path, text.size() + 1) == text) continue;
    if (fs::is_directory(path, error)) throw InputError(path.string() + " is a folder");
    requireReplaceable(name);
    changed[name] = authorOf(name);
  }
  if (fs::create_directories(folder_, error); error)
    throw InputError(fmt::format("cannot write to '{}': {}", folder_.string(), error.message()));
  for (const auto& [name, author] : changed) {
    record(name, files.at(name));
    if (author == Author::Unknown) setAside(name);
    writeFile(folder_ / name, files.at(name), fmt::format(".{}", getpid()));
  }
}

void OutputFolder::record(const fs::path& name, std::string_view text) {
  const std::string digest = digestOf(text);
  if (!digests_[name].insert(digest).second) return;
  const fs::path file = folder_ / fmt::format("{}{}", digestsPrefix, geteuid());
  std::ofstream lines(file, std::ios::app);
  if (!(lines << fmt::format("{} {}\n", digest, oneLine(name.string())) << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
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

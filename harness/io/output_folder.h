#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace wrtcheck::harness {

// A folder that may hold a user's files too. A command replaces or deletes only what wrtcheck wrote
// and nobody has changed since; a hidden file there has a digest of all that it wrote.
// Names are relative to the folder. All members throw InputError or std::system_error.
class OutputFolder {
 public:
  // Nothing is made until something is written.
  explicit OutputFolder(std::filesystem::path folder);

  [[nodiscard]] bool hasWritten(const std::filesystem::path& name) const;
  // Refuses a file that is somebody's work, or a folder with one.
  void requireReplaceable(const std::filesystem::path& name) const;

  // Writes all or, if one is refused, none. A file that has its text already is left alone.
  void write(const std::map<std::filesystem::path, std::string>& files);
  // For a file that is about to be written by other means.
  void record(const std::filesystem::path& name, std::string_view text);
  // Leaves a file that is somebody's work.
  void remove(const std::filesystem::path& name) const;
  // Renames it as GNU's tools do a backup, and says so.
  void setAside(const std::filesystem::path& name) const;

 private:
  enum class Author : std::uint8_t {
    None,  // It is not there, or empty.
    Wrtcheck,
    Unknown,  // It is one of our reports, but its digest is not here.
    User,
  };
  [[nodiscard]] Author authorOf(const std::filesystem::path& name) const;

  std::filesystem::path folder_;
  std::map<std::string, std::set<std::string>> digests_;  // By name.
};

}  // namespace wrtcheck::harness

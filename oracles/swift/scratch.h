#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wrtcheck::swift {

// A temporary folder that is removed with all that is in it. Throws std::system_error.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void write(const std::filesystem::path& name, std::string_view text) const;
  // Empty if there is no such file.
  [[nodiscard]] std::string read(const std::filesystem::path& name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace wrtcheck::swift

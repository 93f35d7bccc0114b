#include "oracles/swift/scratch.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>

#include "oracles/swift/cleanup.h"

namespace wrtcheck::swift {

ScratchFolder::ScratchFolder() {
  std::string name = temporaryRoot() / "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make the folder " + name);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void ScratchFolder::write(const std::filesystem::path& name, std::string_view text) const {
  if (name.is_absolute() || std::find(name.begin(), name.end(), "..") != name.end())
    throw std::invalid_argument(name.string() + " is outside the temporary folder");
  const std::filesystem::path path = path_ / name;
  if (std::FILE* file = std::fopen(path.c_str(), "wbe")) {
    const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) == 0 && written) return;
  }
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

std::string ScratchFolder::read(const std::filesystem::path& name) const {
  std::ostringstream text;
  text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return std::move(text).str();
}

}  // namespace wrtcheck::swift

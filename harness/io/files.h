#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "model/syntax/parser.h"

namespace wrtcheck::harness {

// Bad usage or input. Its message names the option or file, and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws InputError, also for a file of more than 16 MiB.
[[nodiscard]] std::string readFile(const std::filesystem::path& path);

// Each path is a file, a folder (its .swift files at any depth, by name) or `-` for standard input.
// A file that is named twice is read once. Throws InputError.
[[nodiscard]] std::vector<syntax::Source> readSources(const std::vector<std::string>& paths);

// Whether `path` is `folder` or below it, once links are followed. Neither has to exist.
[[nodiscard]] bool isInside(const std::filesystem::path& path, const std::filesystem::path& folder);

// A hidden name beside `path` for what is to become it. No user has a file with this extension.
inline constexpr std::string_view unfinishedExtension = ".wrtcheck-tmp";
[[nodiscard]] std::filesystem::path unfinishedPath(const std::filesystem::path& path);

// For files that are wrtcheck's alone; see OutputFolder for the others.
// Replaces the file in one step, so that a kill or a power cut leaves either the old text or the
// whole new one. A link to it and its mode stay. Where no lock keeps others from writing it too,
// `writer` tells them apart. Throws std::system_error.
void writeFile(const std::filesystem::path& path, std::string_view text,
               std::string_view writer = {});

}  // namespace wrtcheck::harness

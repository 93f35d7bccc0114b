#include "harness/io/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <set>
#include <system_error>

#include "harness/io/terminal.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxFileMebibytes = 16;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

InputError unreadable(const std::string& name) {
  return InputError(fmt::format("{}: {}", name, std::generic_category().message(errno)));
}

std::string readStream(std::FILE* stream, const std::string& name) {
  std::string text;
  std::array<char, 1U << 16U> buffer;
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), stream)) {
    text.append(buffer.data(), count);
    if (text.size() > maxFileMebibytes << 20U) {
      throw InputError(fmt::format("{}: larger than the limit of {} MiB", name, maxFileMebibytes));
    }
  }
  if (std::ferror(stream) != 0) throw unreadable(name);
  return text;
}

std::vector<fs::path> swiftFilesIn(const fs::path& folder) {
  std::vector<fs::path> files;
  try {
    // Links are followed, but into each folder once, and not back to one around this.
    std::set<fs::path> entered;
    for (fs::path outer = fs::canonical(folder); entered.insert(outer).second;)
      outer = outer.parent_path();
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::follow_directory_symlink),
         end;
         entry != end; ++entry) {
      std::error_code dangling;
      // Hidden folders hold build products and other people's packages.
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_directory(dangling)) {
        if (!entered.insert(fs::canonical(entry->path())).second) entry.disable_recursion_pending();
      } else if (entry->path().extension() == ".swift") {
        files.push_back(entry->path());
      } else if (!entry->exists(dangling)) {
        show(stderr, "{} is a link to nothing, so it is skipped.\n", entry->path().string());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("{}: {}", folder.string(), error.code().message()));
  }
  if (files.empty()) throw InputError(folder.string() + ": no .swift files in this folder");
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

std::string readFile(const fs::path& path) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw unreadable(path.string());
  return readStream(file.get(), path.string());
}

std::vector<syntax::Source> readSources(const std::vector<std::string>& paths) {
  std::vector<syntax::Source> sources;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    if (path == "-") {
      if (seen.insert(path).second) sources.push_back({"<stdin>", readStream(stdin, "<stdin>")});
      continue;
    }
    std::error_code error;  // Reading the file reports it.
    const bool isFolder = fs::is_directory(path, error);
    for (const fs::path& file : isFolder ? swiftFilesIn(path) : std::vector<fs::path>{path}) {
      const fs::path identity = fs::canonical(file, error);
      if (error || seen.insert(identity).second) sources.push_back({file.string(), readFile(file)});
    }
  }
  return sources;
}

bool isInside(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  const fs::path way =
      fs::relative(fs::absolute(path, ignored), fs::absolute(folder, ignored), ignored);
  return !way.empty() && *way.begin() != "..";
}

fs::path unfinishedPath(const fs::path& path) {
  return path.parent_path() / fmt::format(".{}{}", path.filename().string(), unfinishedExtension);
}

void writeFile(const fs::path& given, std::string_view text, std::string_view writer) {
  const fs::path path = fs::is_symlink(given) ? fs::weakly_canonical(given) : given;
  const fs::path temporary = unfinishedPath(path.string().append(writer));
  const File file(std::fopen(temporary.c_str(), "wbe"));
  std::error_code absent;
  if (const fs::file_status earlier = fs::status(path, absent); !absent)
    fs::permissions(temporary, earlier.permissions(), absent);
  if (file && std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
      std::fflush(file.get()) == 0 && (fdatasync(fileno(file.get())) == 0 || errno == EINVAL) &&
      std::rename(temporary.c_str(), path.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  unlink(temporary.c_str());
  throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

}  // namespace wrtcheck::harness

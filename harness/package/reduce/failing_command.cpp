#include "harness/package/reduce/failing_command.h"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::string_view beforeArguments = "Program arguments: ";

// Each with its values. LLVM puts an argument that has a space in double quotes.
Bundle::Flags flagsIn(std::string_view line) {
  std::istringstream words{std::string(line)};
  Bundle::Flags flags{{}};
  for (std::string word; words >> std::quoted(word, '"', '\0');) {
    const swift::Command& last = flags.back();
    const bool isValue =
        last.size() == 1 && (last[0].starts_with("-X") || last[0] == "-primary-file");
    if (!isValue && (word.starts_with('-') || word.ends_with(".swift"))) flags.emplace_back();
    flags.back().push_back(word);
  }
  flags.erase(flags.begin());  // The program.
  return flags;
}

bool namesFiles(const std::string& flag) {
  constexpr std::array others{"-o",
                              "-frontend",
                              "-primary-file",
                              "-module-name",
                              "-num-threads",
                              "-serialize-diagnostics-path",
                              "-supplementary-output-file-map",
                              "-file-compilation-dir",
                              "-frontend-parseable-output"};
  return std::ranges::count(others, flag) > 0 || flag.ends_with(".swift") ||
         flag.ends_with("filelist") || flag.starts_with("-index-") ||
         (flag.starts_with("-emit-") && flag.ends_with("-path"));
}

}  // namespace

std::vector<FailingCommand> failingCommandsIn(std::string_view output) {
  std::vector<FailingCommand> commands;
  for (std::size_t start = 0, at = 0;
       (at = output.find(beforeArguments, start)) != std::string_view::npos;) {
    // Its assertion comes before the arguments, and its stack after them.
    const std::size_t end = std::min(output.find("\n\n", output.find("Stack dump without", at)),
                                     output.find(beforeArguments, at + 1));
    const std::string_view dump = output.substr(start, end - std::min(end, start));
    const std::string_view rest = swift::after(output.substr(at, end - at), "\n");
    start = std::min(end, output.size());
    FailingCommand command{{}, {}, {}, headline(swift::readCrash(dump))};
    for (swift::Command& flag :
         flagsIn(swift::before(output.substr(at + beforeArguments.size()), "\n"))) {
      if (flag[0] == "-module-name") command.module = flag.back();
      if (flag[0] == "-primary-file") command.primaryFiles.push_back(flag.back());
      if (!namesFiles(flag[0])) command.flags.push_back(std::move(flag));
    }
    std::stable_partition(command.primaryFiles.begin(), command.primaryFiles.end(),
                          [&](const std::string& file) { return swift::mentions(rest, file); });
    if (!command.module.empty()) commands.push_back(std::move(command));
  }
  return commands;
}

}  // namespace wrtcheck::harness

#include "harness/subjects/program/unit.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::string_view ownerComment = "// program ";

constexpr std::string_view launcherText = R"swift(
@_silgen_name("dlsym") func find(_ in: UnsafeRawPointer?, _ name: UnsafePointer<CChar>) -> UnsafeRawPointer?
@_silgen_name("fflush") func flush(_ stream: UnsafeRawPointer?) -> Int32
@_silgen_name("alarm") func alarm(_ seconds: UInt32) -> UInt32
for name in CommandLine.arguments.dropFirst(2) {
  print("#" + name)
  _ = flush(nil)
  _ = alarm(UInt32(CommandLine.arguments[1])!)
  name.withCString { unsafeBitCast(find(nil, $0)!, to: (@convention(c) () -> Void).self) }()
}
)swift";

// A probe takes microseconds. One that seems to hang is tried again alone, with the whole limit.
constexpr int secondsForProbe = 2;

// 0 would be no tag.
std::size_t tagOf(std::size_t position) { return position + 1; }

std::string entryOf(std::size_t position) { return fmt::format("probe_{}_", tagOf(position)); }

// A C function cannot be async.
std::string inTask(const std::string& probe) {
  return fmt::format(
      "let done = DispatchSemaphore(value: 0)\nTask.detached "
      "{{\n{}done.signal()\n}}\ndone.wait()\n",
      probe);
}

}  // namespace

Unit::Unit(const Programs& programs, const Group& members, const std::string& name)
    : members_(members) {
  const program::Settings& settings = programs[members.at(0)]->tree().settings;
  std::string library;
  std::string client = settings.concurrency ? "import Dispatch\n" : "";
  for (const std::size_t position : members) {
    const program::Text text = print(programs[position]->tree(), {.tag = tagOf(position)});
    const std::string heading = fmt::format("{}{}\n", ownerComment, position);
    library += heading + text.library;
    client += heading + text.client;
    if (text.probe.empty()) continue;
    client += fmt::format("@_cdecl(\"{0}\") public func {0}() {{\n{1}}}\n", entryOf(position),
                          settings.concurrency ? inTask(text.probe) : text.probe);
  }
  build_ = buildOf(settings, name, library, client);
  // These take a quarter of the time to start. Swift 6 cannot do without concurrency.
  for (swift::Command& command : build_.commands) {
    command.emplace_back("-disable-implicit-string-processing-module-import");
    if (!settings.swift6 && !settings.concurrency)
      command.emplace_back("-disable-implicit-concurrency-module-import");
  }
  for (const syntax::Source& source : build_.sources) {
    std::uint32_t number = 0;
    for (const std::string_view line : swift::split(source.text, '\n')) {
      ++number;
      if (!line.starts_with(ownerComment)) continue;
      owners_[source.name][number] = swift::numberIn(line.substr(ownerComment.size())).value_or(0);
    }
  }
}

std::optional<std::size_t> Unit::ownerOf(const swift::Location& location) const {
  const auto file = owners_.find(location.file.substr(location.file.rfind('/') + 1));
  if (file == owners_.end()) return std::nullopt;
  const auto next = file->second.upper_bound(location.line);
  return next == file->second.begin() ? std::nullopt : std::optional(std::prev(next)->second);
}

std::optional<std::size_t> Unit::suspect(const swift::Crash& crash) const {
  for (const std::string& entry : crash.context) {
    if (const auto named = mentionedIn(entry, members_)) return named;
    for (const swift::Location& location : swift::locationsIn(entry)) {
      if (const auto owner = ownerOf(location)) return owner;
    }
  }
  return std::nullopt;
}

swift::Seconds timeLimitFor(const swift::Compiler& compiler, std::size_t programs) {
  // How many more programs it takes to double the time limit.
  constexpr double programsPerTimeLimit = 5;
  return compiler.timeLimit() * (1 + static_cast<double>(programs) / programsPerTimeLimit);
}

syntax::Source launcherSource() { return {"main.swift", std::string(launcherText)}; }

swift::Command compileLauncher() {
  return swift::frontendCommand({"-c", "-o", std::string(launcherObject)}, {launcherSource()});
}

swift::Command linkProbes(const std::vector<std::string>& objects) {
  swift::Command command{"swiftc", "-o", "probes", "-Xlinker", "--export-dynamic"};
  command.emplace_back(launcherObject);
  command.insert(command.end(), objects.begin(), objects.end());
  return command;
}

swift::Command runProbes(const Group& programs) {
  swift::Command command{"./probes", std::to_string(secondsForProbe)};
  for (const std::size_t position : programs) command.push_back(entryOf(position));
  return command;
}

Variant standalone(const JoinedPrograms& joined) {
  const Programs& programs = joined.members();
  std::map<program::Settings, Group> alike;
  Group runnable;
  std::string expected;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    alike[programs[i]->tree().settings].push_back(i);
    if (!programs[i]->tree().probe) continue;
    runnable.push_back(i);
    expected += fmt::format("{}{}\n{}", checks::probeHeading, entryOf(i),
                            std::get<checks::RightAnswer>(programs[i]->answer()).output);
  }
  Variant variant{.check = checks::Check::Gradient, .sources = {launcherSource()}};
  std::vector<std::string> objects;
  for (const auto& entry : alike) {
    const Build build = Unit(programs, entry.second, fmt::format("unit{}", objects.size())).build();
    std::ranges::copy(build.sources, std::back_inserter(variant.sources));
    std::ranges::copy(build.commands, std::back_inserter(variant.commands));
    std::ranges::copy(build.objects, std::back_inserter(objects));
  }
  if (runnable.empty()) return variant;
  variant.commands.insert(variant.commands.end(),
                          {compileLauncher(), linkProbes(objects), runProbes(runnable)});
  variant.expectedOutput = expected;
  return variant;
}

std::optional<std::size_t> mentionedIn(std::string_view text,
                                       const std::vector<std::size_t>& programs) {
  for (std::size_t at = 0; (at = text.find('_', at)) != std::string_view::npos;) {
    const std::size_t end = text.find_first_not_of("0123456789", ++at);
    // The compiler's own `τ_0_1` and `closure #1` have no letter before them.
    const bool isTag = at > 1 && std::isalnum(static_cast<unsigned char>(text[at - 2])) != 0 &&
                       end != std::string_view::npos && text[end] == '_';
    const std::uint64_t tag = isTag ? swift::numberIn(text.substr(at, end - at)).value_or(0) : 0;
    const auto found = std::ranges::find(programs, tag, tagOf);
    if (found != programs.end()) return *found;
  }
  return std::nullopt;
}

}  // namespace wrtcheck::harness

#include "harness/gradients/unit.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::string_view ownerComment = "// program ";

// 0 would be no tag.
std::size_t tagOf(std::size_t position) { return position + 1; }

}  // namespace

std::string entryOf(std::size_t position) { return fmt::format("probe_{}_", tagOf(position)); }

Unit::Unit(const std::vector<const Experiment*>& experiments,
           const std::vector<std::size_t>& members, const std::string& name)
    : members_(members) {
  std::string library;
  std::string client;
  for (const std::size_t position : members) {
    const program::Text text = print(experiments[position]->program, {.tag = tagOf(position)});
    const std::string heading = fmt::format("{}{}\n", ownerComment, position);
    library += heading + text.library;
    client += heading + text.client;
    if (text.probe.empty()) continue;
    client += fmt::format("@_cdecl(\"{0}\") public func {0}() {{\n{1}}}\n", entryOf(position),
                          text.probe);
  }
  const program::Settings& settings = experiments[members.at(0)]->program.settings;
  build_ = buildOf(settings, name, library, client);
  // These take a quarter of the time to start. Swift 6 cannot do without concurrency.
  for (swift::Command& command : build_.commands) {
    command.emplace_back("-disable-implicit-string-processing-module-import");
    if (!settings.swift6) command.emplace_back("-disable-implicit-concurrency-module-import");
    // This is nearly half of the rest, so it is left to the blocks that are about it.
    if (!settings.verify && !settings.debugInfo) command.emplace_back("-disable-llvm-verify");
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

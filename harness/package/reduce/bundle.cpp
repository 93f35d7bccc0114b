#include "harness/package/reduce/bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/subjects/text/search/outline.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

// An import, since no pass takes that for code, or leaves part of it.
constexpr std::string_view markerModule = "wrtcheckEndOfFile";

// Without what names these modules, whose declarations are now its own, and without a second import
// of any other.
std::string withoutModules(const std::string& text, const std::set<std::string>& gone) {
  const reduction::Draft draft = reduction::draftOf(text);
  const reduction::Outline outline(draft);
  reduction::Edit edit;
  std::set<std::string> imports;
  for (const reduction::Unit& unit : outline.units()) {
    if (!outline.is(unit.keyword, "import")) continue;
    const bool isRepeated = unit.block == 0 && !imports.insert(outline.spelling(unit.span)).second;
    if (isRepeated || gone.contains(outline[unit.keyword + 1].text))
      edit.splices.push_back({unit.span});
  }
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    // A module may have a type of its own name.
    if (gone.contains(outline[at].text) && outline.is(at + 1, ".") && !outline.is(at - 1, ".") &&
        std::ranges::none_of(outline.units(), [&](const reduction::Unit& unit) {
          return outline.isType(unit) && outline.is(unit.keyword + 1, outline[at].text);
        }))
      edit.splices.push_back({{at, at + 2}});
  }
  return std::string(swift::trimmed(textOf(applied(draft, edit)))) + "\n";
}

}  // namespace

Bundle::Bundle(std::vector<Module> modules, Mode mode) : modules_(std::move(modules)), mode_(mode) {
  std::set<std::string> names;
  for (std::size_t i = 0; i < modules_.size(); ++i) {
    for (syntax::Source& file : std::exchange(modules_[i].files, {})) {
      while (!names.insert(file.name).second) file.name.insert(0, modules_[i].name + "-");
      parts_.push_back({i, std::move(file)});
    }
  }
}

const std::string& Bundle::lastFileName() const { return parts_.back().file.name; }

std::string Bundle::joined(const std::vector<Part>& parts) const {
  std::string all;
  for (const Part& part : parts) {
    all += part.file.text;
    if (&part == &parts.back()) break;
    const auto own =
        std::ranges::find(parts_, part.file.name, [](const Part& each) { return each.file.name; });
    all += fmt::format("\nimport {}{}\n", markerModule, own - parts_.begin());
  }
  return all;
}

std::string Bundle::text() const { return joined(parts_); }

std::vector<Bundle::Part> Bundle::partsOf(const std::string& text) const {
  const std::string marker = fmt::format("import {}", markerModule);
  std::vector<Part> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = text.find(marker, start)) != std::string::npos;) {
    const std::size_t digits = at + marker.size();
    const std::size_t end = std::min(text.find_first_not_of("0123456789", digits), text.size());
    const std::uint64_t number = swift::numberIn(text.substr(digits, end - digits)).value_or(0);
    const Part& own = parts_.at(std::min<std::uint64_t>(number, parts_.size() - 1));
    parts.push_back({own.module, {own.file.name, text.substr(start, at - start)}});
    start = end;
  }
  parts.push_back({parts_.back().module, {lastFileName(), text.substr(start)}});
  return parts;
}

std::string Bundle::asOneFile(const std::string& text) const {
  std::string all;
  for (const Part& part : partsOf(text)) all += part.file.text + "\n";
  return procedureOf(all).sources.at(0).text;
}

std::string Bundle::asOneModule(const std::string& text) const {
  std::vector<Part> parts = partsOf(text);
  const auto first = std::ranges::find(parts, parts_.back().module, &Part::module);
  std::string others;
  for (auto each = parts.begin(); each != first; ++each) others += each->file.text + "\n";
  first->file.text.insert(0, others);
  return joined({first, parts.end()});
}

Procedure Bundle::procedureOf(const std::string& text) const {
  const std::vector<Part> parts = partsOf(text);
  std::set<std::string> gone;
  for (std::size_t i = 0; i < modules_.size(); ++i) {
    if (std::ranges::count(parts, i, &Part::module) == 0) gone.insert(modules_[i].name);
  }
  Procedure procedure;
  for (std::size_t i = 0; i < modules_.size(); ++i) {
    const Module& module = modules_[i];
    if (gone.contains(module.name)) continue;
    swift::Command command{"swift-frontend"};
    if (i + 1 < modules_.size())
      command.insert(command.end(), {"-emit-module", "-o", module.name + ".swiftmodule"});
    if (!procedure.commands.empty()) command.insert(command.end(), {"-I", "."});
    for (const swift::Command& flag : module.flags)
      command.insert(command.end(), flag.begin(), flag.end());
    command.insert(command.end(), {"-module-name", module.name});
    for (const Part& part : parts) {
      if (part.module != i) continue;
      if (mode_ == Mode::LastFile && &part == &parts.back() &&
          std::ranges::count(parts, i, &Part::module) > 1)
        command.emplace_back("-primary-file");
      command.push_back(part.file.name);
      procedure.sources.push_back({part.file.name, withoutModules(part.file.text, gone)});
    }
    procedure.commands.push_back(std::move(command));
  }
  return procedure;
}

}  // namespace wrtcheck::harness

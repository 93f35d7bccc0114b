#include "harness/subjects/signature/shared_module.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/subjects/signature/names.h"
#include "model/signature/diagnostic.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

// Starts each case, because -print-ast shows no line numbers.
constexpr std::string_view caseMarker = "typealias StartOf";

}  // namespace

SharedModule::SharedModule(const std::vector<const Fragment*>& fragments)
    : size_(fragments.size()) {
  const Compartment& compartment = fragments.at(0)->compartment;
  addFile("batch.swift", compartment);
  addSharedPieces(fragments);
  for (std::size_t position = 0; position < size_; ++position) {
    if (compartment.malformed) addFile(fmt::format("case{}.swift", position), compartment);
    append(fmt::format("{}{} = ()\n", caseMarker, caseTag(position)), {});
    for (const Fragment::Piece& piece : fragments[position]->pieces) {
      if (piece.shared) continue;
      append(rename(*fragments[position], piece, position), {{position, piece.line}});
    }
  }
}

void SharedModule::addFile(std::string name, const Compartment& compartment) {
  sources_.push_back({std::move(name), {}});
  append(compartment.imports, {});
}

void SharedModule::append(std::string_view text, std::vector<Owner> owners) {
  sources_.back().text += text;
  Layout& layout = layouts_[sources_.back().name];
  layout.spans.push_back({layout.nextLine, std::move(owners)});
  layout.nextLine += static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
}

void SharedModule::addSharedPieces(const std::vector<const Fragment*>& fragments) {
  std::vector<Span>& spans = layouts_[sources_.back().name].spans;
  std::map<std::pair<Identity, std::string_view>, std::size_t> placed;
  for (std::size_t position = 0; position < size_; ++position) {
    const Fragment& fragment = *fragments[position];
    for (const Fragment::Piece& piece : fragment.pieces) {
      if (piece.shared && !sharedTags_.contains(*piece.shared)) {
        sharedTags_.emplace(*piece.shared, sharedTag(sharedTags_.size()));
      }
    }
    for (const Fragment::Piece& piece : fragment.pieces) {
      if (!piece.shared) continue;
      sharers_[sharedTags_.at(*piece.shared)].insert(position);
      const auto [entry, isFirst] = placed.try_emplace({*piece.shared, piece.text}, spans.size());
      if (isFirst) append(rename(fragment, piece, position), {});
      spans[entry->second].owners.push_back({position, piece.line});
    }
  }
}

std::string SharedModule::rename(const Fragment& fragment, const Fragment::Piece& piece,
                                 std::size_t position) const {
  const std::string ownTag = caseTag(position);
  return tagged(piece.text, [&](std::string_view word) -> std::string_view {
    const auto found = fragment.names.find(word);
    if (found == fragment.names.end()) return {};
    const std::optional<Identity>& shared = found->second;
    return shared ? sharedTags_.at(*shared) : ownTag;
  });
}

std::vector<std::size_t> SharedModule::ownersOf(
    const swift::PrintedDeclaration& declaration) const {
  const std::string text = declaration.owner + " " + declaration.signature;
  if (const auto position = taggedCase(text); position && *position < size_) return {*position};
  const auto found = sharers_.find(firstTag(text));
  if (found == sharers_.end()) return {};
  return {found->second.begin(), found->second.end()};
}

void SharedModule::addInterface(const std::vector<swift::PrintedDeclaration>& declarations) {
  Layout& layout = layouts_[std::string(swift::writtenInterface)];
  for (const swift::PrintedDeclaration& declaration : declarations) {
    // Its attributes are on the lines before it.
    Span& span =
        layout.spans.emplace_back(Span{std::exchange(layout.nextLine, declaration.line + 1), {}});
    for (const std::size_t position : ownersOf(declaration)) span.owners.push_back({position, 0});
  }
  layout.spans.push_back({layout.nextLine, {}});
}

const SharedModule::Span* SharedModule::spanAt(const swift::Location& location) const {
  const auto layout = layouts_.find(location.file);
  if (layout == layouts_.end()) return nullptr;
  const std::vector<Span>& spans = layout->second.spans;
  const auto next = std::partition_point(
      spans.begin(), spans.end(), [&](const Span& span) { return span.line <= location.line; });
  return next == spans.begin() || std::prev(next)->owners.empty() ? nullptr : &*std::prev(next);
}

swift::Message SharedModule::restore(const swift::Message& message, std::size_t position) const {
  swift::Message restored{{}, message.id, untagged(message.text)};
  if (const Span* span = spanAt(message.location)) {
    for (const Owner& owner : span->owners) {
      if (owner.position != position) continue;
      restored.location = {std::string(ast::defaultFileName),
                           owner.line + message.location.line - span->line};
    }
  }
  return restored;
}

std::optional<std::vector<std::vector<swift::Error>>> SharedModule::sortErrors(
    const std::vector<swift::Error>& errors) const {
  std::vector<std::vector<swift::Error>> sorted(size_);
  for (const swift::Error& error : errors) {
    // It sums up errors that have lines of their own, once for the whole file.
    if (error.message.id == name(ast::Diagnostic::parser_new_parser_errors)) continue;
    std::vector<Owner> owners;
    if (const Span* span = spanAt(error.message.location)) {
      owners = span->owners;
    } else if (const auto named = taggedCase(error.message.text); named && *named < size_) {
      owners = {{*named, 0}};
    } else {
      return std::nullopt;
    }
    for (const Owner& owner : owners) {
      swift::Error restored{restore(error.message, owner.position)};
      for (const auto& note : error.notes) restored.notes.push_back(restore(note, owner.position));
      sorted[owner.position].push_back(std::move(restored));
    }
  }
  return sorted;
}

std::vector<std::vector<swift::PrintedAttribute>> SharedModule::sortAttributes(
    std::string_view printedAst) const {
  std::vector<std::vector<swift::PrintedAttribute>> sorted(size_);
  while (!(printedAst = swift::after(printedAst, caseMarker)).empty()) {
    const std::string_view text = swift::before(printedAst, caseMarker);
    if (const auto position = taggedCase(text); position && *position < size_) {
      sorted[*position] = swift::readPrintedAttributes(untagged(text));
    }
  }
  return sorted;
}

std::vector<std::vector<swift::Witness>> SharedModule::sortWitnesses(std::string_view sil) const {
  std::vector<std::vector<swift::Witness>> sorted(size_);
  for (swift::Witness& witness : swift::readWitnesses(sil)) {
    const std::optional<std::size_t> position = taggedCase(witness.declaration + witness.symbol);
    if (!position || *position >= size_) continue;
    for (std::string* text : {&witness.entity.name, &witness.declaration, &witness.type,
                              &witness.jvpType, &witness.vjpType}) {
      *text = untagged(*text);
    }
    sorted[*position].push_back(std::move(witness));
  }
  return sorted;
}

std::vector<std::vector<std::string>> SharedModule::sortSymbols(std::string_view sil) const {
  std::vector<std::vector<std::string>> sorted(size_);
  for (std::string& symbol : swift::readSymbols(sil)) {
    const std::optional<std::size_t> position = taggedCase(symbol);
    if (position && *position < size_) sorted[*position].push_back(std::move(symbol));
  }
  return sorted;
}

std::vector<std::vector<swift::DebugVariable>> SharedModule::sortVariables(
    std::string_view ir) const {
  std::vector<std::vector<swift::DebugVariable>> sorted(size_);
  for (swift::DebugVariable& variable : swift::readDebugVariables(ir)) {
    const std::optional<std::size_t> position = taggedCase(variable.function);
    if (position && *position < size_) sorted[*position].push_back(std::move(variable));
  }
  return sorted;
}

std::vector<swift::Views> SharedModule::sortViews(const swift::Views& views) const {
  std::vector<swift::Views> sorted(size_);
  for (const auto& [view, declarations] : views) {
    for (swift::Views& each : sorted) each[view];
    for (swift::PrintedDeclaration declaration : declarations) {
      // Most are the members of tangent vectors, which many cases share and none looks for.
      if (declaration.attributes.empty() &&
          !taggedCase(declaration.owner + declaration.signature)) {
        continue;
      }
      const std::vector<std::size_t> owners = ownersOf(declaration);
      for (std::string* text :
           {&declaration.owner, &declaration.entity.name, &declaration.signature}) {
        *text = untagged(*text);
      }
      for (std::string& attribute : declaration.attributes) attribute = untagged(attribute);
      for (const std::size_t position : owners) sorted[position][view].push_back(declaration);
    }
  }
  return sorted;
}

std::vector<std::vector<swift::Reading>> SharedModule::sortReadings(
    std::vector<swift::Reading> readings) const {
  std::vector<std::vector<swift::Reading>> sorted(size_);
  for (swift::Reading& reading : readings) {
    const std::optional<std::size_t> position = taggedCase(reading.probe);
    if (!position || *position >= size_) continue;
    reading.probe = untagged(reading.probe);
    sorted[*position].push_back(std::move(reading));
  }
  return sorted;
}

syntax::Source SharedModule::spelling(const Fragment& fragment, std::size_t position) const {
  syntax::Source source{sources_.at(fragment.compartment.malformed ? position + 1 : 0).name,
                        fragment.compartment.imports};
  for (const auto& piece : fragment.pieces) source.text += rename(fragment, piece, position);
  return source;
}

std::optional<std::size_t> SharedModule::suspect(const swift::Crash& crash) const {
  for (const std::string& entry : crash.context) {
    if (const auto position = taggedCase(entry); position && *position < size_) return position;
    for (const swift::Location& location : swift::locationsIn(entry)) {
      const Span* span = spanAt(location);
      if (span != nullptr && span->owners.size() == 1) return span->owners.front().position;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> SharedModule::mentionedIn(std::string_view output) const {
  const std::optional<std::size_t> position = taggedCase(swift::before(output, "Stack dump:"));
  return position && *position < size_ ? position : std::nullopt;
}

}  // namespace wrtcheck::harness

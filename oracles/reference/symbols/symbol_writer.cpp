#include <utility>
#include <vector>

#include "oracles/reference/symbols/error.h"
#include "oracles/reference/symbols/punycode.h"
#include "oracles/reference/symbols/remangler.h"

namespace wrtcheck::symbols {

void SymbolWriter::put(std::string_view text) {
  out_ += text;
  if (out_.size() > maxSymbolBytes) refuseLongSymbol();
}

void SymbolWriter::putIndex(std::uint64_t value) {
  if (value > 0) put(std::to_string(value - 1));
  put("_");
}

bool SymbolWriter::putKnown(const Node& node) {
  const auto known = nodes_.find(&node);
  if (known != nodes_.end()) putEntry(known->second);
  return known != nodes_.end();
}

void SymbolWriter::putEntry(std::size_t entry) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (entry < letters.size()) return putReference('A', letters.substr(entry, 1));
  put("A");
  putIndex(entry - letters.size());
}

void SymbolWriter::putReference(char family, std::string_view code) {
  const bool adjacent = run_.family == family && run_.end == out_.size();
  if (adjacent && run_.code == code && run_.count < maxRepeatCount) {
    out_.resize(run_.start);
    put(std::to_string(++run_.count));
  } else {
    if (adjacent && family == 'A' && run_.code != code) {
      out_.back() = static_cast<char>(out_.back() - 'A' + 'a');
    } else {
      out_ += family;
    }
    run_ = {family, std::string(code), 1, out_.size()};
  }
  put(code);
  run_.end = out_.size();
}

void SymbolWriter::putOperatorName(std::string_view name) {
  putIdentifier(operatorNames_.emplace_back(encodeOperator(name)));
}

void SymbolWriter::putIdentifier(std::string_view text) {
  if (text.empty()) throw SymbolError(Failure::malformed, "an identifier is empty");
  const auto [entry, isNew] = identifiers_.emplace(text, entries_);
  if (!isNew) return putEntry(entry->second);
  ++entries_;
  if (!needsPunycode(text)) return putWords(text);
  const auto encoded = encodePunycode(text);
  if (!encoded) throw SymbolError(Failure::malformed, "an identifier is not UTF-8");
  put("00" + std::to_string(encoded->size()));
  if (isDigit(encoded->front()) || encoded->front() == '_') put("_");
  put(*encoded);
}

void SymbolWriter::putWords(std::string_view text) {
  std::vector<std::pair<std::string_view, std::size_t>> hits;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view word = takeWord(rest);
    if (const auto known = words_.find(word)) {
      hits.emplace_back(word, *known);
    } else {
      words_.add(word);
    }
  }
  const auto putLiteral = [this](std::string_view literal) {
    put(std::to_string(literal.size()));
    put(literal);
  };
  if (!hits.empty()) put("0");
  for (const auto& hit : hits) {
    const auto before = static_cast<std::size_t>(hit.first.data() - text.data());
    if (before > 0) putLiteral(text.substr(0, before));
    out_ += static_cast<char>((&hit == &hits.back() ? 'A' : 'a') + hit.second);
    text.remove_prefix(before + hit.first.size());
  }
  // An empty one is the closing `0`.
  putLiteral(text);
}

}  // namespace wrtcheck::symbols

#include "oracles/reference/symbols/filter.h"

#include "oracles/reference/symbols/forms.h"
#include "oracles/reference/symbols/identifiers.h"
#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::symbols {
namespace {

bool continuesSymbol(char c) { return isSymbolCharacter(c) || c == '.'; }

// The length of the symbol at the start of the text, or 0.
std::size_t symbolLength(std::string_view text) {
  if (text.front() != '$' && text.front() != '_' && text.front() != '@') return 0;
  for (const std::string_view prefix :
       {"$s", "$S", "$e", "_$s", "_$S", "_$e", "_T", "@__swiftmacro_"}) {
    if (!startsWithCode(text, prefix)) continue;
    std::size_t end = prefix.size();
    while (end < text.size() && continuesSymbol(text[end])) ++end;
    return end > prefix.size() ? end : 0;
  }
  return 0;
}

bool hasTodaysPrefix(std::string_view symbol) {
  return symbol.starts_with("$s") || symbol.starts_with("_$s");
}

bool isWitnessName(std::string_view symbol) try {
  Arena arena;
  return demangle(symbol, arena)[0].is(Kind::DifferentiabilityWitness);
} catch (const SymbolError&) {
  return false;
}

}  // namespace

void Filter::rewriteSymbol(std::string_view symbol, std::string& out) {
  if (symbol.starts_with("__")) symbol.remove_prefix(1);
  // A shell eats the `$`, so people leave it out. The name of a witness has none to begin with.
  const bool lacksDollar = symbol.find_first_of("sSe") == 0 && !isWitnessName(symbol);
  rewrite((lacksDollar ? "$" : "") + std::string(symbol), false, out);
}

void Filter::rewriteText(std::string_view text, std::string& out) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = symbolLength(text.substr(at));
    if (length == 0) {
      out += text[at++];
      continue;
    }
    // SIL is full of words such as `$Self` and `_Trivial`.
    const std::string_view word = text.substr(at, length);
    rewrite(word, !hasTodaysPrefix(word), out);
    at += length;
  }
}

void Filter::rewrite(std::string_view symbol, bool mayBeProse, std::string& out) {
  arena_.clear();
  if (output_ == Output::tree) out.append("Demangling for ").append(symbol).append("\n");
  try {
    const Node& root = demangle(symbol, arena_);
    if (output_ == Output::text) return print(root, out);
    if (output_ == Output::tree) {
      out += dump(root);
      return;
    }
    // The symbol keeps the prefix that it came with, if any.
    const std::size_t dollar = symbol.find('$');
    out.append(symbol.substr(0, dollar <= 1 ? dollar + 2 : 0)).append(remangle(root), 2);
  } catch (const SymbolError& error) {
    out += output_ == Output::tree ? "<<NULL>>" : symbol;
    if (!mayBeProse || error.failure() != Failure::malformed) report_(symbol, error);
  }
}

}  // namespace wrtcheck::symbols

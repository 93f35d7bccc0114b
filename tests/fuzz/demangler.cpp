#include <fmt/format.h>

#include "oracles/reference/symbols/filter.h"
#include "oracles/reference/symbols/punycode.h"
#include "oracles/reference/symbols/symbols.h"
#include "tests/fuzz/fuzz_targets.h"

namespace wrtcheck::fuzz {
namespace {

using Reader = const symbols::Node& (*)(std::string_view, symbols::Arena&);

bool checkRoundTrip(std::string_view text, Reader read) {
  symbols::Arena arena;
  const symbols::Node* root = nullptr;
  try {
    root = &read(text, arena);
    (void)print(*root);
    (void)dump(*root);
    const std::string again = remangle(*root);
    if (read(again, arena) == *root) return true;
    throw Violation(fmt::format("{} remangles to {}, which has another tree", text, again));
  } catch (const symbols::SymbolError& error) {
    if (root == nullptr || error.failure() == symbols::Failure::overLimit) return false;
    throw Violation(fmt::format("{} is read, and then refused: {}", text, error.what()));
  }
}

}  // namespace

bool fuzzDemangler(Bytes bytes) {
  const std::string_view text = asText(bytes);
  std::string filtered;
  symbols::Filter(symbols::Filter::Output::text, [](auto, const auto&) {
  }).rewriteText(text, filtered);
  if (const auto encoded = symbols::encodePunycode(text);
      encoded && symbols::decodePunycode(*encoded) != text) {
    throw Violation(fmt::format("{} does not come back from the punycode {}", text, *encoded));
  }
  const bool asSymbol = checkRoundTrip(text, symbols::demangle);
  return checkRoundTrip(text, symbols::demangleType) || asSymbol;
}

}  // namespace wrtcheck::fuzz

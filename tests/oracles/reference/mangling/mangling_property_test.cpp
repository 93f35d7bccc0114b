#include <gtest/gtest.h>

#include "generators/properties/for_all.h"
#include "model/syntax/printer.h"
#include "oracles/reference/checker.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/mangling/neighbours.h"
#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::mangling {
namespace {

using Complaint = std::optional<std::string>;
using TypeProperty =
    std::function<Complaint(const ast::Lookup&, const ast::Type&, const ast::DeclRef&)>;

// On the function types in the subset, which the grammar is asked to make a case about each time.
bool holdsForAllTypes(const std::string& description, const TypeProperty& property) {
  generators::Policy policy;
  policy.topics = {{generators::Topic::FunctionType, 1}};
  int tried = 0;
  const auto onCase = [&](const ast::Case& program) -> Complaint {
    const ast::Subject subject(program);
    for (const ast::Site& site : subject.sites) {
      const auto* found = site.as<ast::TypeSite>();
      if (found == nullptr) continue;
      try {
        (void)mangleType(subject.lookup, found->type, Spelling::Symbol, site.place);
      } catch (const reference::Undecidable&) {
        continue;
      }
      ++tried;
      if (Complaint complaint = property(subject.lookup, found->type, site.place)) return complaint;
    }
    return std::nullopt;
  };
  return generators::holdsForAllCases(description, onCase, policy) && tried > 0;
}

TEST(ManglingProperty, DecodingGivesBackTheType) {
  EXPECT_TRUE(holdsForAllTypes(
      "decoding gives back the type",
      [](const ast::Lookup& lookup, const ast::Type& type, const ast::DeclRef& place) -> Complaint {
        const ast::Type expected = asMangled(canonicalType(lookup, type, place));
        for (const Spelling spelling : {Spelling::Symbol, Spelling::Debug}) {
          const std::string symbol = mangleType(lookup, type, spelling, place);
          symbols::Arena arena;
          const ast::Type decoded = decodeType(lookup, symbols::demangle(symbol, arena));
          if (decoded != expected) return symbol + " decodes to " + syntax::print(decoded);
        }
        return std::nullopt;
      }));
}

TEST(ManglingProperty, DifferentiabilityAlwaysShowsInTheSymbol) {
  EXPECT_TRUE(holdsForAllTypes(
      "no change of differentiability leaves the symbol as it is",
      [](const ast::Lookup& lookup, const ast::Type& type, const ast::DeclRef& place) -> Complaint {
        const ast::Type original = canonicalType(lookup, type, place);
        const std::string symbol = mangleType(lookup, type, Spelling::Symbol, place);
        for (const Neighbour& other : neighboursOf(lookup.canonical(type, place))) {
          if (other.aspect == "differentiability" &&
              canonicalType(lookup, other.type, place) != original &&
              mangleType(lookup, other.type, Spelling::Symbol, place) == symbol) {
            return syntax::print(other.type) + " is also " + symbol;
          }
        }
        return std::nullopt;
      }));
}

TEST(ManglingProperty, EverySymbolRemanglesToItself) {
  int tried = 0;
  EXPECT_TRUE(generators::holdsForAllCases(
      "every symbol remangles to itself", [&](const ast::Case& program) -> Complaint {
        const ast::Subject subject(program);
        for (const Symbol& symbol : symbolsOf(subject, reference::check(subject)).symbols) {
          const std::string whole = symbol.role == Role::Witness ? "$s" + symbol.text : symbol.text;
          symbols::Arena arena;
          const std::string again = symbols::remangle(symbols::demangle(whole, arena));
          if (again != whole) return std::string(whole).append(" remangles to ").append(again);
          ++tried;
        }
        return std::nullopt;
      }));
  EXPECT_GT(tried, 0);
}

}  // namespace
}  // namespace wrtcheck::mangling

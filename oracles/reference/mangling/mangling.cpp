#include "oracles/reference/mangling/mangling.h"

#include "oracles/reference/mangling/canonical.h"
#include "oracles/reference/mangling/large_values.h"
#include "oracles/reference/mangling/trees.h"
#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::mangling {

std::string mangleType(const ast::Lookup& lookup, const ast::Type& type, Spelling spelling,
                       const ast::DeclRef& place) try {
  using symbols::Kind;
  requireExpandable(lookup, type);
  Trees trees(lookup, spelling);
  const Generics& generics = trees.genericsIn(place);
  const ast::Type canonical = generics.adopt(lookup.canonical(type, place));
  if (spelling == Spelling::Lowered) requireSmallValues(generics.environment(), canonical);
  const Tree tree = spelling == Spelling::Lowered ? trees.lowered(canonical, generics)
                                                  : trees.type(canonical, generics);
  if (spelling == Spelling::Runtime) return symbols::remangle(*tree);
  symbols::Arena& arena = trees.arena();
  return symbols::remangle(*arena.make(Kind::Global, {arena.make(Kind::TypeMangling, {tree})}));
} catch (const symbols::SymbolError& error) {
  throw reference::Undecidable(error.what());
}

ast::Type canonicalType(const ast::Lookup& lookup, const ast::Type& type,
                        const ast::DeclRef& place) {
  requireExpandable(lookup, type);
  return Generics(lookup, place).adopt(lookup.canonical(type, place));
}

}  // namespace wrtcheck::mangling

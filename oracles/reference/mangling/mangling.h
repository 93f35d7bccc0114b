#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/signature/verdict.h"
#include "oracles/reference/symbols/node.h"
#include "oracles/reference/undecidable.h"

// From Swift source to the compiler's symbols, and back from a symbol to a type. Where a type is
// outside the subset, these throw reference::Undecidable with the reason. Nothing is guessed.
namespace wrtcheck::mangling {

// The ways in which a toolchain spells one type.
enum class Spelling : std::uint8_t {
  Symbol,   // `$s…D`, as within the symbols of declarations.
  Debug,    // `$s…D` in debug info, where an associated type always names its protocol.
  Lowered,  // The same for the SIL type of a value.
  Runtime,  // What `_mangledTypeName` should return: no prefix, no suffix.
};

// `type` is as written in `place`, which may be left out for a type without generic parameters.
[[nodiscard]] std::string mangleType(const ast::Lookup& lookup, const ast::Type& type,
                                     Spelling spelling, const ast::DeclRef& place = {});

// The one spelling of `type`: no sugar, aliases or members that can be resolved, and generic
// parameters named by their position. It prints as valid Swift.
[[nodiscard]] ast::Type canonicalType(const ast::Lookup& lookup, const ast::Type& type,
                                      const ast::DeclRef& place = {});

// What is left of a canonical type in its mangling, which has no code for `borrowing`, spells
// `consuming` as `__owned`, and so on.
[[nodiscard]] ast::Type asMangled(const ast::Type& canonical);

// The canonical type of a demangled `$s…D` or runtime name: `asMangled` of the type that made it.
[[nodiscard]] ast::Type decodeType(const ast::Lookup& lookup, const symbols::Node& root);

enum class Role : std::uint8_t {
  Entity,  // A function, an initializer or an accessor.
  Derivative,
  LinearMap,
  Witness,
  VTableThunk,
  SubsetThunk,
  ReorderingThunk,
};

struct Symbol {
  std::string text;  // As in an object file, where a witness has no `$s`.
  Role role;
  const ast::Decl* decl;
};

// A declaration with symbols that are outside the subset.
struct Omission {
  ast::DeclRef place;
  std::string reason;
};

struct CaseSymbols {
  std::vector<Symbol> symbols{};  // In source order, each once.
  std::vector<Omission> omissions{};
};

// The symbols of the functions that a case declares, and of the derivatives that `verdict` allows.
// Does not throw.
[[nodiscard]] CaseSymbols symbolsOf(const ast::Subject& subject, const ast::Verdict& verdict);

}  // namespace wrtcheck::mangling

#pragma once

#include <string>
#include <string_view>

#include "oracles/reference/symbols/error.h"
#include "oracles/reference/symbols/node.h"

// Swift's symbols, as text and as trees. Every function here throws SymbolError.
namespace wrtcheck::symbols {

// The Global node of a symbol that starts with `$s`, or of a differentiability witness, which
// compilers emit without that prefix.
[[nodiscard]] const Node& demangle(std::string_view symbol, Arena& arena);

// The Type node of a bare type, as `_mangledTypeName` returns it.
[[nodiscard]] const Node& demangleType(std::string_view name, Arena& arena);

// Spells a tree as the compiler does. A Global node gets `$s`, and a Type node gives a bare type.
// All substitutions are made here: a tree spells out `Swift.Float` and `Swift.Optional<T>`.
[[nodiscard]] std::string remangle(const Node& root);

enum class Sugar : bool { off, on };

// What `swift-demangle --compact` prints.
[[nodiscard]] std::string print(const Node& root, Sugar sugar = Sugar::on);
// The same, appended to `out`, which is left as it was on failure.
void print(const Node& root, std::string& out, Sugar sugar = Sugar::on);

// The `kind=` lines of `swift-demangle --tree-only`.
[[nodiscard]] std::string dump(const Node& root);

}  // namespace wrtcheck::symbols

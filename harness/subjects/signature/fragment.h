#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/subjects/signature/traits.h"
#include "model/signature/case.h"

namespace wrtcheck::harness {

// Cases can share a compiler only if they are in the same compartment.
struct Compartment {
  std::string imports;  // As source. One file's imports change how all are checked.
  // A syntax error can swallow the declarations after it, and silences the second parser that
  // some compilers run. Such cases get a file each.
  bool malformed = false;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of a comparison for a pointer.
  auto operator<=>(const Compartment&) const = default;
};

// Stands for a declaration with its extensions and all that they refer to.
using Identity = std::size_t;

// A case, taken apart so that it can be put into batches.
struct Fragment {
  // One top-level declaration.
  struct Piece {
    std::string text;
    std::uint32_t line = 0;            // In the case as it prints alone.
    std::optional<Identity> shared{};  // Other cases can use the same copy.
  };

  Compartment compartment;
  std::vector<Piece> pieces;
  // The words to tag: each is the case's own, or the name of something shared.
  std::map<std::string, std::optional<Identity>, std::less<>> names;
  std::vector<Trait> traits;
};

// None if the case needs a compiler to itself: it has several files or top-level code, or it
// changes a library type in a way that other cases would see.
[[nodiscard]] std::optional<Fragment> fragmentOf(const ast::Case& program);

}  // namespace wrtcheck::harness

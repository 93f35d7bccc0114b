#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/syntax/cursor.h"

namespace wrtcheck::gradcheck {

// A type as it is written. Sugar is spelled out, so `[T]` is `Array<T>`.
struct Type {
  enum class Kind : std::uint8_t {
    Named,        // `parts` are its generic arguments.
    Member,       // The base, then its generic arguments.
    Tuple,        // The elements.
    Function,     // The parameters, then the result. `name` has its attributes.
    Some,         // The constraint.
    Any,          // The constraint.
    Composition,  // Its members.
    Unknown,
  };
  Kind kind = Kind::Tuple;
  std::string name{};
  std::vector<Type> parts{};
  std::string label{};  // Of an element of a tuple.
  bool isInout = false;
  bool isAutoclosure = false;

  [[nodiscard]] bool is(std::string_view wanted) const {
    return kind == Kind::Named && name == wanted;
  }
  [[nodiscard]] bool isVoid() const { return is("Void") || (kind == Kind::Tuple && parts.empty()); }
};

struct Requirement {
  enum class Kind : std::uint8_t { Conformance, SameType };
  Kind kind;
  Type subject;
  Type bound;
};

[[nodiscard]] Type named(std::string name, std::vector<Type> arguments = {});
[[nodiscard]] Type memberOf(Type base, std::string name);

// Reads what it can and never fails: the compiler is the judge of the user's code.
[[nodiscard]] Type readType(syntax::Cursor& cursor);
// Reads a `where` clause, if there is one.
void readRequirements(syntax::Cursor& cursor, std::vector<Requirement>& requirements);

[[nodiscard]] std::string spell(const Type& type);
// `Outer.Inner`, without generic arguments.
[[nodiscard]] std::string pathOf(const Type& type);
// In backticks, if Swift needs them.
[[nodiscard]] std::string identifier(std::string_view name);

}  // namespace wrtcheck::gradcheck

#pragma once

#include <string>
#include <variant>
#include <vector>

#include "model/signature/type.h"
#include "model/spec/solver.h"

// A function type for Z3 to choose, and the forms that a toolchain turns it into.
namespace wrtcheck::spec {

struct EncodedType {
  enum class Convention : std::uint8_t { Swift, Block, Thin, C };            // As in metadata.
  enum class Kind : std::uint8_t { None, Forward, Reverse, Plain, Linear };  // As in metadata.
  enum class Ownership : std::uint8_t { Default, Inout, Shared, Owned };     // As in metadata.
  enum class Throwing : std::uint8_t { No, Untyped, Typed };

  // The types within are opaque: 0 is `Float`, and any other number some other type.
  struct Parameter {
    Term present, type, ownership, noDerivative, variadic, isolated, sending;
  };

  EncodedType(const Logic& logic, const std::string& name, unsigned parameterCount);

  // All the variables. A type is plainest where they are 0 or false.
  [[nodiscard]] Terms numbers() const;
  [[nodiscard]] Terms flags() const;
  // Holds for exactly one choice of the variables for each type.
  [[nodiscard]] Term valid(const Logic& logic) const;
  // That it has only what Swift had in 2019.
  [[nodiscard]] Term existedIn2019(const Logic& logic) const;
  // With `Float` for every type within.
  [[nodiscard]] ast::FunctionType written(const Valuation& values) const;

  std::vector<Parameter> parameters;
  Term result, convention, kind, throwing, thrown, isolation, actor;
  Term nonEscaping, async, sendable, sendingResult;
};

// A sequence of pieces, each of which is there under a condition.
struct Piece {
  Term present;
  std::variant<char, Term, Terms> value;  // A letter, a type within, or the bits of a word.
};
using Encoding = std::vector<Piece>;

// Symbols before substitutions.
[[nodiscard]] Encoding mangling2019(const Logic& logic, const EncodedType& type);
[[nodiscard]] Encoding manglingToday(const Logic& logic, const EncodedType& type);
// The words of the runtime's record.
[[nodiscard]] Encoding metadataToday(const Logic& logic, const EncodedType& type);

[[nodiscard]] Term allEqual(const Logic& logic, const Terms& left, const Terms& right);
// That the pieces that are there make the same sequence, wherever each one came from.
[[nodiscard]] Term sameSequence(const Logic& logic, const Encoding& left, const Encoding& right);
// Of a mangling whose types are all `Float`.
[[nodiscard]] std::string spelled(const Encoding& mangling, const Valuation& values);

}  // namespace wrtcheck::spec

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/program/ids.h"

namespace wrtcheck::program {

// A type always has the parts that its kind calls for. To ask it for another throws Invalid.
class Type {
 public:
  enum class Kind : std::uint8_t {
    Tuple,
    Float,
    Double,
    Int,
    Bool,
    String,
    Vector,  // SIMD2<Float>
    Array,
    Optional,
    Nominal,      // Its part, if any, is the generic argument.
    Variable,     // A generic parameter.
    Associated,   // Of a protocol, for the one part.
    Existential,  // Of a protocol.
    Any,
    Function,        // The parameters, then the result.
    Differentiable,  // The same with `@differentiable(reverse)`.
    Inout,           // These two wrap the parameters of function types.
    Excluded,
  };

  Type() = default;  // Void, the empty tuple.
  // NOLINTNEXTLINE(google-explicit-constructor): a kind without parts is a type.
  Type(Kind kind, std::vector<Type> parts = {});
  // A Nominal, an Associated or an Existential.
  Type(Kind kind, NominalId nominal, std::vector<Type> parts = {});
  explicit Type(GenericId generic);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind wanted) const { return kind_ == wanted; }
  [[nodiscard]] bool is(NominalId wanted) const;  // A struct, class or enum.
  [[nodiscard]] bool is(GenericId wanted) const;

  [[nodiscard]] const std::vector<Type>& parts() const { return parts_; }
  [[nodiscard]] std::span<Type> mutableParts() { return parts_; }
  [[nodiscard]] Type withParts(std::vector<Type> parts) const;

  // The one part: an element, a wrapped type, a generic argument, or the base of an Associated.
  [[nodiscard]] const Type& inner() const;
  [[nodiscard]] std::span<const Type> parameters() const;
  [[nodiscard]] const Type& result() const;
  // The declaration of a Nominal, or the protocol of an Associated or an Existential.
  [[nodiscard]] NominalId nominal() const;
  [[nodiscard]] GenericId generic() const;

  bool operator==(const Type& other) const;

 private:
  void checkArity() const;

  Kind kind_ = Kind::Tuple;
  std::uint32_t declaration_ = 0;
  std::vector<Type> parts_;
};
using TypeKind = Type::Kind;

[[nodiscard]] Type tupleOf(std::vector<Type> elements);
[[nodiscard]] Type arrayOf(Type element);
[[nodiscard]] Type optionalOf(Type wrapped);
[[nodiscard]] Type nominalType(NominalId nominal, std::vector<Type> arguments = {});
[[nodiscard]] Type variableType(GenericId generic);
[[nodiscard]] Type functionType(std::vector<Type> parameters, Type result,
                                TypeKind kind = TypeKind::Differentiable);

[[nodiscard]] bool isVoid(const Type& type);
[[nodiscard]] bool isScalar(const Type& type);      // Float or Double.
[[nodiscard]] bool isArithmetic(const Type& type);  // A scalar or a vector.
[[nodiscard]] bool hasLiterals(const Type& type);   // A scalar, Int, Bool or String.
[[nodiscard]] bool isFunction(const Type& type);
// A parameter of a function type without `inout` or `@noDerivative`.
[[nodiscard]] const Type& bare(const Type& parameter);

}  // namespace wrtcheck::program

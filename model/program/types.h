#pragma once

#include <functional>
#include <stdexcept>
#include <vector>

#include "model/program/tree.h"

// Questions about the types and declarations of a program.
namespace wrtcheck::program {

// The tree is no program that Swift has to accept.
class Invalid : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using TypeKind = Type::Kind;
using ExpressionKind = Expression::Kind;
using StatementKind = Statement::Kind;
using Role = Function::Role;
using Passing = Parameter::Passing;
using Placement = Function::Placement;

// These throw Invalid if there is none.
[[nodiscard]] const Function& functionOf(const Program& program, Id id);
[[nodiscard]] const Nominal& nominalOf(const Program& program, Id id);
[[nodiscard]] std::size_t positionOf(const Nominal& nominal, Id field);

[[nodiscard]] const Conformance* conformanceOf(const Program& program, const Type& host,
                                               Id protocol);
// The witness or override that `host` has for a member, if any.
[[nodiscard]] const Function* implementationOf(const Program& program, Id member, const Type& host);
[[nodiscard]] const Function* setterOf(const Program& program, Id getter);

[[nodiscard]] inline bool isVoid(const Type& type) { return type == Type{}; }
[[nodiscard]] bool isScalar(const Type& type);
[[nodiscard]] bool isFunction(const Type& type);
[[nodiscard]] bool isClass(const Nominal& nominal);
[[nodiscard]] bool isClass(const Program& program, const Type& type);
[[nodiscard]] bool isProtocol(const Nominal& nominal);
[[nodiscard]] bool hasWrapper(const Nominal& nominal);
[[nodiscard]] bool hasExplicitInit(const Program& program, const Nominal& nominal);
[[nodiscard]] bool contains(const Type& type, const std::function<bool(const Type&)>& test);
[[nodiscard]] bool isConcrete(const Type& type);
[[nodiscard]] inline Type variableType(Id id) { return {TypeKind::Variable, {}, id}; }
// A parameter of a function type without `inout` or `@noDerivative`.
[[nodiscard]] const Type& bare(const Type& parameter);

[[nodiscard]] bool hasSelf(const Function& function);
[[nodiscard]] bool isNested(const Function& function);
[[nodiscard]] bool isGetter(const Function& function);
[[nodiscard]] bool isSetter(const Function& function);
[[nodiscard]] bool canHaveSecondAttribute(const Function& function);
// Of a member whose host is `Self`.
[[nodiscard]] Id protocolOf(const Function& function);
[[nodiscard]] bool isSerialized(const Function& function);
// Whether it is written between the braces of its struct or class.
[[nodiscard]] bool isInBody(const Program& program, const Function& function);
// Whether it is a witness that is written where its conformance is stated.
[[nodiscard]] bool isInConformance(const Program& program, const Function& function);
// Whether calls go through a witness table or a vtable.
[[nodiscard]] bool isDispatched(const Program& program, const Function& function);

// Whether a reference takes plain values where its function takes optional ones.
[[nodiscard]] bool narrows(const Program& program, const Expression& reference);

[[nodiscard]] Type substitute(const Program& program, const Type& type,
                              const std::vector<Generic>& generics,
                              const std::vector<Type>& arguments);
// Of a field, in an instance of its type.
[[nodiscard]] Type fieldType(const Program& program, const Type& owner, Id field);
[[nodiscard]] const Field& fieldOf(const Program& program, const Type& owner, Id field);

// The generic parameters in scope, which decide what conforms.
struct Context {
  // The `where` clause of an attribute holds in the derivative, but not in the body.
  enum class Within : std::uint8_t { Body, Derivative };

  const Program& program;
  const std::vector<Generic>& generics;

  [[nodiscard]] const Generic& generic(Id id) const;
  [[nodiscard]] bool conforms(const Type& type, Within within = Within::Derivative) const;
  // Whether a part of such a value can depend on the inputs of a derivative.
  [[nodiscard]] bool carries(const Type& type) const;
  [[nodiscard]] bool isOwnTangent(const Type& type) const;
  [[nodiscard]] bool satisfies(const Type& argument, const Generic& parameter) const;
};

// Whether the end of the block cannot be reached.
[[nodiscard]] bool alwaysExits(const Block& block);

}  // namespace wrtcheck::program

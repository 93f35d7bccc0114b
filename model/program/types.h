#pragma once

#include <functional>
#include <vector>

#include "model/program/tree.h"

// Questions about the types and declarations of a program.
namespace wrtcheck::program {

// These throw Invalid if there is none.
[[nodiscard]] const Function& functionOf(const Program& program, FunctionId id);
[[nodiscard]] const Nominal& nominalOf(const Program& program, NominalId id);
[[nodiscard]] std::size_t positionOf(const Nominal& nominal, FieldId field);
[[nodiscard]] const Function& implementedBy(const Program& program, const Function& function);

[[nodiscard]] const Conformance* conformanceOf(const Program& program, const Type& host,
                                               NominalId protocol);
// The witness or override that `host` has for a member, if any.
[[nodiscard]] const Function* implementationOf(const Program& program, FunctionId member,
                                               const Type& host);
[[nodiscard]] const Function* setterOf(const Program& program, FunctionId getter);

[[nodiscard]] bool isClass(const Nominal& nominal);
[[nodiscard]] bool isClass(const Program& program, const Type& type);
[[nodiscard]] bool isProtocol(const Nominal& nominal);
[[nodiscard]] bool hasWrapper(const Nominal& nominal);
[[nodiscard]] bool hasExplicitInit(const Program& program, const Nominal& nominal);
[[nodiscard]] bool contains(const Type& type, const std::function<bool(const Type&)>& test);
[[nodiscard]] bool isConcrete(const Type& type);

// Value or Inout: nothing is said about ownership.
[[nodiscard]] bool isPlain(Passing passing);
// Borrowing or Consuming.
[[nodiscard]] bool needsCopy(Passing passing);
// Public or UsableFromInline.
[[nodiscard]] bool isExported(const Program& program);
// Whether `pinned` is in use.
[[nodiscard]] bool isPinnedToType(const Generic& generic);

[[nodiscard]] bool isMember(Role role);  // It has a host.
[[nodiscard]] bool hasSelf(Role role);
[[nodiscard]] bool hasSelf(const Function& function);
[[nodiscard]] bool isNested(const Function& function);
[[nodiscard]] bool isGetter(const Function& function);
[[nodiscard]] bool isSetter(const Function& function);
[[nodiscard]] bool isFailable(const Function& function);  // It is an `init?`.
// Whether its name alone gives a symbol of the library.
[[nodiscard]] bool hasPlainSymbol(const Function& function);
[[nodiscard]] bool canHaveSecondAttribute(const Function& function);
// Of a member whose host is `Self`.
[[nodiscard]] NominalId protocolOf(const Function& function);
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
// The type itself, or the subclass of it that has the field.
[[nodiscard]] const Nominal& declarerOf(const Program& program, const Type& owner, FieldId field);
[[nodiscard]] std::optional<NominalId> subclassOf(const Program& program, NominalId base);
// The associated type that a Generic::Item stands for.
[[nodiscard]] const Type& itemOf(const Program& program, const Generic& generic);
// Of a field, in an instance of its type.
[[nodiscard]] Type fieldType(const Program& program, const Type& owner, FieldId field);
[[nodiscard]] const Field& fieldOf(const Program& program, const Type& owner, FieldId field);

// The generic parameters in scope, which decide what conforms.
struct Context {
  // The `where` clause of an attribute holds in the derivative, but not in the body.
  enum class Within : std::uint8_t { Body, Derivative };

  const Program& program;
  const std::vector<Generic>& generics;

  [[nodiscard]] const Generic& generic(GenericId id) const;
  [[nodiscard]] bool conforms(const Type& type, Within within = Within::Derivative) const;
  // Whether a part of such a value can depend on the inputs of a derivative.
  [[nodiscard]] bool carries(const Type& type) const;
  [[nodiscard]] bool isOwnTangent(const Type& type) const;
  [[nodiscard]] bool satisfies(const Type& argument, const Generic& parameter) const;
};

// Whether its end cannot be reached.
[[nodiscard]] bool alwaysExits(const Statement& statement);
[[nodiscard]] bool alwaysExits(const Block& block);

}  // namespace wrtcheck::program

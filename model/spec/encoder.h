#pragma once

#include <optional>
#include <vector>

#include "model/signature/verdict.h"
#include "model/spec/signature.h"
#include "model/spec/type_encoder.h"

// Restates declarations as terms. It reads off what is written and decides no rule.
namespace wrtcheck::spec {

// A function, an initializer, or one accessor of a property or subscript.
struct Callable {
  struct Input {
    std::string name;
    ast::ParameterType type;  // Canonical, as all types here are.
  };
  ast::DeclRef ref;
  std::optional<ast::AccessorKind> accessor{};
  std::optional<ast::Type> self{};  // Of an instance member.
  std::vector<Input> parameters{};
  ast::Type result{};
};

[[nodiscard]] Callable callableOf(const ast::Lookup& lookup, const ast::DeclRef& ref,
                                  std::optional<ast::AccessorKind> accessor = std::nullopt);

// Whether a property or subscript can be assigned to.
[[nodiscard]] bool isSettable(const ast::Decl& storage);
[[nodiscard]] Declaration::Owner ownerOf(const ast::Lookup& lookup, const ast::DeclRef& ref);
[[nodiscard]] Term importsDifferentiation(const Logic& logic, const ast::Lookup& lookup,
                                          const ast::DeclRef& ref);
// The access level that a declaration has, written or not.
[[nodiscard]] ast::Access formalAccess(const ast::DeclRef& ref);
// The elements of a tuple, or else the type itself.
[[nodiscard]] std::vector<ast::Type> splitOnce(const ast::Type& type);

[[nodiscard]] Term isMutating(TypeEncoder& types, const Callable& callable);
[[nodiscard]] Signature encodeSignature(TypeEncoder& types, const Callable& callable);
[[nodiscard]] Declaration encodeDeclaration(TypeEncoder& types, const Callable& callable,
                                            Term signatureInvalid);
[[nodiscard]] std::vector<WrtEntry> encodeClause(Logic& logic,
                                                 const std::vector<ast::WrtEntry>& clause);
[[nodiscard]] Attribute encodeAttribute(TypeEncoder& types, const ast::DeclRef& ref,
                                        const ast::DifferentiableAttribute& attribute);
[[nodiscard]] FunctionType encodeFunctionType(TypeEncoder& types, const ast::DeclRef& place,
                                              const ast::TypeSite& site);

}  // namespace wrtcheck::spec

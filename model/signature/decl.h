#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/signature/attribute.h"
#include "model/signature/origin.h"
#include "model/signature/type.h"

// Declarations, with the statements and expressions in their bodies: the three nest in each other.
namespace wrtcheck::ast {

struct Decl;
struct Expression;
struct Statement;

// A vector of nodes whose type is still incomplete. Its members are compiled once, in decl.cpp,
// because clang 14 instantiates those of a plain vector too early.
template <class Node>
struct Nodes : std::vector<Node> {
  Nodes();
  Nodes(std::vector<Node> nodes);
  Nodes(std::initializer_list<Node> nodes);
  Nodes(const Nodes& other);
  Nodes(Nodes&& other) noexcept;
  Nodes& operator=(const Nodes& other);
  Nodes& operator=(Nodes&& other) noexcept;
  ~Nodes();
  bool operator==(const Nodes& other) const;
};

// Code that the tree has no nodes for. It prints as `text`; the other members repeat what in that
// text still has to be checked.
struct Verbatim {
  std::string text;
  std::vector<Type> types{};  // Those that mention `@differentiable` or `@noDerivative`.
  Nodes<Decl> declarations{};
  bool operator==(const Verbatim&) const = default;
};

// The parser makes one only where no binding hidden in a Verbatim could shadow the name.
struct NameExpression {
  std::string name;  // May be `self`.
  bool operator==(const NameExpression&) const = default;
};

// `base.name`, where the base is a type or a named value. The name may be `init`.
struct MemberExpression {
  std::variant<Type, NameExpression> base;
  std::string name;
  bool operator==(const MemberExpression&) const = default;
};

// `callee(a, b)`, without labels.
struct CallExpression {
  std::string callee;
  Nodes<Expression> arguments{};
  bool operator==(const CallExpression&) const = default;
};

struct ClosureExpression {
  Verbatim code;  // With its braces.
  bool operator==(const ClosureExpression&) const = default;
};

struct KeyPathExpression {
  std::string text;  // With its backslash.
  bool operator==(const KeyPathExpression&) const = default;
};

struct Expression {
  std::variant<NameExpression, MemberExpression, CallExpression, ClosureExpression,
               KeyPathExpression, Verbatim>
      node;
  Origin origin{};
  bool operator==(const Expression&) const = default;
};

struct ReturnStatement {
  std::optional<Expression> value{};
  bool operator==(const ReturnStatement&) const = default;
};

struct Assignment {
  Expression target;
  Expression value;
  bool operator==(const Assignment&) const = default;
};

struct Body {
  Nodes<Statement> statements{};
  bool operator==(const Body&) const = default;
};

struct GenericParameter {
  std::string name;
  std::vector<Type> constraints{};  // <T: A & B>
  bool pack = false;
  bool operator==(const GenericParameter&) const = default;
};

struct Generics {
  std::vector<GenericParameter> parameters{};
  std::vector<Requirement> where{};
  bool operator==(const Generics&) const = default;
};

struct Parameter {
  std::string label;  // The argument label in effect; empty for none.
  std::string name;   // The internal name; empty for `_`.
  ParameterType type;
  std::optional<Expression> defaultValue{};
  bool operator==(const Parameter&) const = default;
};

struct Signature {
  Generics generics{};
  std::vector<Parameter> parameters{};
  Effects effects{};
  Type result{};  // Void for an initializer.
  bool sendingResult = false;
  bool operator==(const Signature&) const = default;
};

enum class SelfAccess : std::uint8_t { Default, Mutating, Nonmutating, Borrowing, Consuming };

struct FunctionDecl {
  Signature signature{};
  std::optional<Body> body{};
  bool operator==(const FunctionDecl&) const = default;
};

struct InitializerDecl {
  Signature signature{};
  bool failable = false;
  std::optional<Body> body{};
  bool operator==(const InitializerDecl&) const = default;
};

struct Accessor {
  AccessorKind kind;
  std::vector<Attribute> attributes{};
  SelfAccess selfAccess = SelfAccess::Default;
  std::string valueName{};  // set(name); empty for `newValue`.
  Effects effects{};
  std::optional<Body> body{};  // None in a protocol.
  Origin origin{};
  bool operator==(const Accessor&) const = default;
};

// A property, or a global or local variable. `{ value }` is one Get accessor.
struct VariableDecl {
  std::optional<Type> type{};
  bool constant = false;  // let
  std::optional<Expression> initializer{};
  std::vector<Accessor> accessors{};
  bool operator==(const VariableDecl&) const = default;
};

struct SubscriptDecl {
  Signature signature{};
  std::vector<Accessor> accessors{};
  bool operator==(const SubscriptDecl&) const = default;
};

enum class NominalKind : std::uint8_t { Struct, Class, Enum, Actor, Protocol };

struct NominalDecl {
  NominalKind kind = NominalKind::Struct;
  Generics generics{};
  std::vector<Type> inherited{};  // Protocols and the superclass.
  bool noncopyable = false;       // ~Copyable
  Nodes<Decl> members{};
  std::vector<std::string> primaryAssociatedTypes{};  // protocol P<A>
  bool operator==(const NominalDecl&) const = default;
};

struct ExtensionDecl {
  Type extended;
  std::vector<Type> inherited{};
  std::vector<Requirement> where{};
  Nodes<Decl> members{};
  bool operator==(const ExtensionDecl&) const = default;
};

struct TypeAliasDecl {
  Type underlying;
  Generics generics{};
  bool operator==(const TypeAliasDecl&) const = default;
};

struct AssociatedTypeDecl {
  std::vector<Type> constraints{};
  std::vector<Requirement> where{};
  bool operator==(const AssociatedTypeDecl&) const = default;
};

struct EnumCaseDecl {
  std::vector<TupleElement> payload{};
  bool operator==(const EnumCaseDecl&) const = default;
};

struct DeinitDecl {
  Body body{};
  bool operator==(const DeinitDecl&) const = default;
};

// The module is the declaration's name.
struct ImportDecl {
  bool operator==(const ImportDecl&) const = default;
};

enum class Access : std::uint8_t { Default, Private, FilePrivate, Internal, Package, Public, Open };
enum class Membership : std::uint8_t { Instance, Static, Class };

struct Modifiers {
  Access access = Access::Default;
  Access setterAccess = Access::Default;
  Membership membership = Membership::Instance;
  SelfAccess selfAccess = SelfAccess::Default;
  bool isFinal = false;
  bool isOverride = false;
  bool isConvenience = false;
  bool isRequired = false;
  std::vector<std::string> others{};  // lazy, indirect, prefix, nonisolated, ...
  bool operator==(const Modifiers&) const = default;
};

struct Decl {
  // `init`, `subscript` and `deinit` for those; empty for an extension and for a Verbatim, which
  // is top-level code or a declaration that does not matter.
  std::string name;
  std::variant<FunctionDecl, InitializerDecl, VariableDecl, SubscriptDecl, NominalDecl,
               ExtensionDecl, TypeAliasDecl, AssociatedTypeDecl, EnumCaseDecl, DeinitDecl,
               ImportDecl, Verbatim>
      node;
  std::vector<Attribute> attributes{};
  Modifiers modifiers{};
  Origin origin{};  // Of the name, or of the keyword where there is none.

  template <class Node>
  [[nodiscard]] const Node* as() const {
    return std::get_if<Node>(&node);
  }
  template <class Node>
  [[nodiscard]] Node* as() {
    return std::get_if<Node>(&node);
  }
  bool operator==(const Decl&) const = default;
};

// A statement without a node of its own is an Expression that holds a Verbatim.
struct Statement {
  std::variant<Expression, ReturnStatement, Assignment, Decl> node;
  bool operator==(const Statement&) const = default;
};

// Each of these is null where the kind of declaration has no such part.
[[nodiscard]] const Signature* signatureOf(const Decl& decl);
[[nodiscard]] Signature* signatureOf(Decl& decl);
[[nodiscard]] const std::vector<Decl>* membersOf(const Decl& decl);
[[nodiscard]] std::vector<Decl>* membersOf(Decl& decl);
[[nodiscard]] const std::vector<Accessor>* accessorsOf(const Decl& decl);
[[nodiscard]] std::vector<Accessor>* accessorsOf(Decl& decl);
[[nodiscard]] const Generics* genericsOf(const Decl& decl);
[[nodiscard]] const std::vector<Type>* inheritedOf(const Decl& decl);
[[nodiscard]] const Body* bodyOf(const Decl& decl);
[[nodiscard]] const Accessor* findAccessor(const Decl& decl, AccessorKind kind);

// Whether `decl` is a variable with storage of its own, observed or not.
[[nodiscard]] bool isStored(const Decl& decl);

// The name with its argument labels, as Swift shows it: `f(x:_:)`.
[[nodiscard]] std::string fullName(const Decl& decl);

}  // namespace wrtcheck::ast

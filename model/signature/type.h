#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/signature/library.h"
#include "model/signature/origin.h"

namespace wrtcheck::ast {

struct LibraryType;
struct DeclaredType;
struct GenericParameterType;
struct SelfType;
struct MemberType;
struct TupleType;
struct FunctionType;
struct ExistentialType;
struct OpaqueType;
struct Metatype;
struct PackType;
struct MisplacedAttribute;
struct UnknownType;

using TypeNode = std::variant<LibraryType, DeclaredType, GenericParameterType, SelfType, MemberType,
                              TupleType, FunctionType, ExistentialType, OpaqueType, Metatype,
                              PackType, MisplacedAttribute, UnknownType>;

// A type as it is written, with its names resolved. Immutable, cheap to copy, compared by value.
class Type {
 public:
  Type();  // Void
  Type(Library library);
  Type(LibraryType node);
  Type(DeclaredType node);
  Type(GenericParameterType node);
  Type(SelfType node);
  Type(MemberType node);
  Type(TupleType node);
  Type(FunctionType node);
  Type(ExistentialType node);
  Type(OpaqueType node);
  Type(Metatype node);
  Type(PackType node);
  Type(MisplacedAttribute node);
  Type(UnknownType node);

  [[nodiscard]] const TypeNode& node() const;
  template <class Node>
  [[nodiscard]] const Node* as() const;
  [[nodiscard]] bool is(Library library) const;
  [[nodiscard]] bool isVoid() const;

  friend bool operator==(const Type& left, const Type& right);

 private:
  struct Storage;
  std::shared_ptr<const Storage> storage_;
};

enum class Sugar : std::uint8_t {
  None,                 // Optional<X>
  Shorthand,            // X?, [X], [K: V]
  ImplicitlyUnwrapped,  // X!
};

struct LibraryType {
  Library name;
  std::vector<Type> arguments{};
  Sugar sugar = Sugar::None;
  bool operator==(const LibraryType&) const = default;
};

// A nominal type, protocol or typealias that the case declares. `arguments` is empty for a
// generic type that is named without them, as in `extension G`.
struct DeclaredType {
  std::string name;
  std::vector<Type> arguments{};
  std::optional<Type> parent{};  // Always present for a nested declaration.
  bool operator==(const DeclaredType&) const = default;
};

struct GenericParameterType {
  std::string name;
  bool operator==(const GenericParameterType&) const = default;
};

struct SelfType {
  bool operator==(const SelfType&) const = default;
};

// A member that no declaration of the case defines: `T.Element`, a protocol's `Self.A`, or a
// synthesized `S.TangentVector`.
struct MemberType {
  Type base;
  std::string name;
  bool operator==(const MemberType&) const = default;
};

struct TupleElement {
  Type type;
  std::string label{};
  bool operator==(const TupleElement&) const = default;
};

// Never has exactly one element: parentheses are no type.
struct TupleType {
  std::vector<TupleElement> elements{};
  bool operator==(const TupleType&) const = default;
};

// What stands between the parentheses of `@differentiable(...)`.
enum class Differentiability : std::uint8_t {
  Reverse,
  Linear,       // _linear
  Forward,      // _forward
  Unspecified,  // left out
  Unknown,      // any other word
};

enum class Ownership : std::uint8_t { Default, Inout, Borrowing, Consuming, Shared, Owned };

// The type of one parameter, of a declaration or a function type.
struct ParameterType {
  Type type;  // The element type, if variadic.
  Ownership ownership = Ownership::Default;
  bool noDerivative = false;
  bool ownershipLast = false;  // The misspelling `@noDerivative inout X`.
  bool variadic = false;
  bool autoclosure = false;
  bool sending = false;
  bool isolated = false;
  bool compileTimeConstant = false;  // _const
  bool escapingAlias = false;  // `@escaping` before a typealias, where no FunctionType can say so.
  bool operator==(const ParameterType&) const = default;
};

enum class Throwing : std::uint8_t { No, Throws, Rethrows };

struct Effects {
  bool async = false;
  Throwing throwing = Throwing::No;
  std::optional<Type> thrown{};  // throws(E)
  bool operator==(const Effects&) const = default;
};

enum class Convention : std::uint8_t { Default, Swift, Thin, C, Block };
enum class Isolation : std::uint8_t { None, MainActor, Erased, Nonsending };

struct FunctionType {
  std::vector<ParameterType> parameters{};
  Type result{};
  std::optional<Differentiability> differentiability{};
  std::optional<Differentiability> repeatedDifferentiability{};  // A second attribute.
  Effects effects{};
  Convention convention = Convention::Default;
  Isolation isolation = Isolation::None;
  bool escaping = false;  // `@escaping` is written.
  bool sendable = false;
  bool sendingResult = false;
  Origin origin{};
  bool operator==(const FunctionType&) const = default;
};

// `any P & Q`, and also a protocol that is used as a type without `any`.
struct ExistentialType {
  std::vector<Type> constraints;
  bool operator==(const ExistentialType&) const = default;
};

// `some P & Q`, as a parameter or as a result.
struct OpaqueType {
  std::vector<Type> constraints;
  bool operator==(const OpaqueType&) const = default;
};

struct Metatype {
  Type instance;
  bool operator==(const Metatype&) const = default;
};

// `repeat each T`; `pattern` is written with `each` before its pack parameters.
struct PackType {
  Type pattern;
  bool operator==(const PackType&) const = default;
};

// `@noDerivative` anywhere but on a parameter, or `@differentiable` on anything but function
// syntax.
struct MisplacedAttribute {
  enum class Kind : std::uint8_t { NoDerivative, Differentiable };
  Kind kind;
  Type base;
  Origin origin{};
  bool operator==(const MisplacedAttribute&) const = default;
};

// A type whose declaration cannot be seen. Whatever depends on it is undecided.
struct UnknownType {
  std::string spelling;
  std::vector<Type> arguments{};
  bool operator==(const UnknownType&) const = default;
};

template <class Node>
const Node* Type::as() const {
  return std::get_if<Node>(&node());
}

inline constexpr std::string_view tangentVector = "TangentVector";

[[nodiscard]] Type arrayOf(Type element);
[[nodiscard]] Type optionalOf(Type wrapped);
// A tuple without labels; the element itself when there is just one.
[[nodiscard]] Type tupleOf(const std::vector<Type>& elements);

// The types written directly inside `type`, left to right.
[[nodiscard]] std::vector<Type> children(const Type& type);
// `type` with each of its children replaced, in the same order.
[[nodiscard]] Type mapChildren(const Type& type, const std::function<Type(const Type&)>& replace);
// Whether `type` or anything inside it passes `test`.
[[nodiscard]] bool contains(const Type& type, const std::function<bool(const Type&)>& test);

struct Substitution {
  std::string parameter;
  Type replacement;
};
[[nodiscard]] Type substitute(const Type& type, const std::vector<Substitution>& substitutions);

}  // namespace wrtcheck::ast

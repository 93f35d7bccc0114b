#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/signature/origin.h"
#include "model/signature/type.h"

namespace wrtcheck::ast {

struct Requirement {
  // `Conformance` is any `subject: constraint`, be that a protocol, a class or AnyObject. A
  // composition gives one requirement for each part.
  enum class Kind : std::uint8_t { Conformance, SameType };
  Kind kind;
  Type subject;
  Type constraint;
  bool operator==(const Requirement&) const = default;
};

struct WrtSelf {
  bool operator==(const WrtSelf&) const = default;
};
struct WrtName {
  std::string name;
  bool operator==(const WrtName&) const = default;
};
struct WrtIndex {
  std::uint32_t index;
  bool operator==(const WrtIndex&) const = default;
};
using WrtEntry = std::variant<WrtSelf, WrtName, WrtIndex>;

// Ways to misspell the arguments of `@differentiable`. An attribute with one has no `wrt` and no
// `where` in the tree.
enum class AttributeFault : std::uint8_t {
  NotAParameter,     // wrt: (), wrt: _, wrt: -1
  UnexpectedLabel,   // wrt: x, y
  CommaBeforeWhere,  // reverse, where T: P
  EmptyWhere,        // reverse where
};

struct DifferentiableAttribute {
  Differentiability kind = Differentiability::Reverse;
  std::vector<WrtEntry> wrt{};  // Empty without a `wrt:` clause.
  std::vector<Requirement> where{};
  std::optional<AttributeFault> fault{};
  Origin origin{};
  bool operator==(const DifferentiableAttribute&) const = default;
};

enum class AccessorKind : std::uint8_t { Get, Set, Read, Modify, WillSet, DidSet, Init };

// What `of:` names: `f`, `S.f(x:_:)`, `init`, `subscript.set`, `+`.
struct OriginalName {
  std::string name;
  std::optional<Type> base{};
  std::optional<std::vector<std::string>> labels{};  // An empty label is `_`.
  std::optional<AccessorKind> accessor{};
  bool operator==(const OriginalName&) const = default;
};

// `@derivative(of:wrt:)` or `@transpose(of:wrt:)`.
struct RegistrationAttribute {
  enum class Kind : std::uint8_t { Derivative, Transpose };
  Kind kind;
  OriginalName original;
  std::vector<WrtEntry> wrt{};
  Origin origin{};
  bool operator==(const RegistrationAttribute&) const = default;
};

enum class PlainAttribute : std::uint8_t {
  NoDerivative,
  MainActor,
  Inlinable,
  UsableFromInline,
  AlwaysEmitIntoClient,
  Frozen,
};

// Any other attribute, with its `@` and its arguments. It may be a property wrapper or a macro.
struct OtherAttribute {
  std::string text;
  bool operator==(const OtherAttribute&) const = default;
};

using Attribute =
    std::variant<DifferentiableAttribute, RegistrationAttribute, PlainAttribute, OtherAttribute>;

[[nodiscard]] bool has(const std::vector<Attribute>& attributes, PlainAttribute wanted);
[[nodiscard]] std::vector<const DifferentiableAttribute*> differentiableAttributes(
    const std::vector<Attribute>& attributes);

}  // namespace wrtcheck::ast

#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/program/code.h"

// A program that can be run: a subset of Swift in which every expression has its type and every
// name is resolved.
namespace wrtcheck::program {

struct Generic {
  // One of the host is `Self`, or the generic parameter of the extended type.
  enum class Origin : std::uint8_t { Own, Host };
  // Where it is said to be Differentiable, and pinned.
  enum class Bound : std::uint8_t { Declaration, Attribute, None };
  enum class Pin : std::uint8_t {
    None,
    OwnTangent,  // T.TangentVector == T
    Tangent,     // T.TangentVector == Pinned.TangentVector
    SameType,    // T == Pinned
  };
  // What is said of the associated type of its protocol. The type is that of the first conformance.
  enum class Item : std::uint8_t {
    Free,
    OwnTangent,  // T.Item.TangentVector == T.Item
    SameType,    // T.Item == Float
    Primary,     // T: P<Float>
  };
  GenericId id{};
  Origin origin = Origin::Own;
  Bound bound = Bound::Declaration;
  std::optional<NominalId> protocol{};
  Pin pin = Pin::None;
  Type pinned{};
  Item item = Item::Free;

  bool operator==(const Generic&) const = default;
};

struct Parameter {
  enum class Passing : std::uint8_t {
    Value,
    Inout,
    Owned,
    Borrowing,
    Consuming,
    Variadic,  // Its type is the array.
    NonEscaping,
  };
  VariableId id{};
  Type type{};
  Passing passing = Passing::Value;
  bool wrt = false;
  std::optional<Expression> fallback{};
};

// Anything with a body. Only the role says how it is spelled.
struct Function {
  enum class Role : std::uint8_t {
    Free,
    Operator,
    Local,
    Closure,
    Static,
    Initializer,
    Method,
    Callable,
    Property,
    Subscript,
    Setter,  // Of the getter `implements`. The new value comes last.
    Modify,  // A setter that only assigns, and yields that place.
  };
  enum class Effect : std::uint8_t { None, Throws, TypedThrows };
  enum class Registration : std::uint8_t {
    None,
    Visible,
    // The body hides its inputs from differentiation, so only the `@derivative` gets it right.
    Opaque,
  };
  enum class Inlining : std::uint8_t { Default, Inlinable, AlwaysEmit, Transparent, Never };
  enum class Placement : std::uint8_t {
    Default,
    Extension,
    Requirement,  // With a body, it has a default implementation.
    Client,       // Outside the library, where there is one.
  };

  FunctionId id{};
  Role role = Role::Free;
  Type host{};  // Void, unless it is a member.
  std::vector<Generic> generics{};
  std::vector<Parameter> parameters{};  // `self` is the first.
  Type result{};
  Effect effect = Effect::None;
  bool attribute = false;  // `@differentiable(reverse)`
  Registration registration = Registration::None;
  Inlining inlining = Inlining::Default;
  Placement placement = Placement::Default;
  bool yields = false;  // A getter that only returns, as a `_read`.
  // The requirement that it witnesses, the method that it overrides, or a setter's getter.
  std::optional<FunctionId> implements{};
  Block body{};
  bool secondAttribute = false;  // For its last wrt parameter alone.
  bool retroactive = false;      // Its `@derivative` is outside the library.
  bool async = false;
};

struct Field {
  enum class Storage : std::uint8_t { Plain, Observed, Wrapped };
  FieldId id{};
  Type type{};
  bool noDerivative = false;
  Storage storage = Storage::Plain;
};

struct Nominal {
  enum class Kind : std::uint8_t {
    Struct,
    Class,
    FinalClass,
    Enum,
    Protocol,  // Refines Differentiable.
    PlainProtocol,
  };
  enum class Tangent : std::uint8_t {
    Synthesized,
    Itself,
    Explicit,
    Alias,  // That of its one field, which is then reached through registered derivatives.
  };
  enum class TangentExtension : std::uint8_t { None, Member, Conformance };

  NominalId id{};
  Kind kind = Kind::Struct;
  std::vector<Field> fields{};
  std::optional<GenericId> generic{};
  bool conditional = false;  // It is Differentiable only where its generic parameter is.
  // A subclass has overrides, and scalar fields that keep the value `subclassFieldValue`.
  std::optional<NominalId> base{};
  Tangent tangent = Tangent::Synthesized;
  TangentExtension tangentExtension = TangentExtension::None;
  bool explicitInit = false;
  bool frozen = false;
  bool associated = false;  // A protocol has an associated type.
};

inline constexpr double subclassFieldValue = 3;

struct Conformance {
  NominalId protocol{};
  Type host{};
  Type associated{};
};

// The top-level code: it differentiates a function at one point, and prints what it gets.
struct Probe {
  enum class Operator : std::uint8_t {
    Gradient,
    ValueWithGradient,
    Pullback,
    ValueWithPullback,
    Builtin,
    // With the gradient d, the differential has to give <d, d>, since <v, J u> is <J^T v, u>.
    Differential,
    Async,  // No operator takes an async function, so its VJP is taken out of its value.
  };
  // What the library's own arithmetic does to each tangent t, before it is printed.
  enum class Step : std::uint8_t {
    AddZero,
    AddToZero,
    SubtractZero,
    SubtractFromZero,
    AddSelf,
    SubtractTwice,  // t - (t + t)
  };
  Operator op = Operator::Gradient;
  Expression function{};
  std::vector<Expression> inputs{};
  double seed = 1;     // For all but the two gradients.
  bool twice = false;  // The pullback has been called before.
  // If not empty, a generic function applies the operator. It has one of these for each input.
  std::vector<Generic> driver{};
  std::vector<Step> steps{};
  bool moves = false;          // It prints the inputs, moved by their tangents.
  bool checksSymbols = false;  // With `#_hasSymbol`, those of the library's free functions.
};

// Programs can share a compiler if these are equal.
struct Settings {
  enum class Optimization : std::uint8_t { None, Speed, Size };
  enum class Layout : std::uint8_t { OneFile, TwoFiles, TwoModules };
  // How the client gets the module of the library.
  enum class Import : std::uint8_t { Binary, Interface, Merged };
  Optimization optimization = Optimization::None;
  Layout layout = Layout::OneFile;
  bool debugInfo = false;
  bool swift6 = false;
  bool evolution = false;
  bool skipBodies = false;  // A module is emitted without them first.
  bool verify = false;
  bool builtin = false;
  bool wholeModule = false;
  bool testing = false;
  Import importing = Import::Binary;
  bool validateTbd = false;
  bool forwardMode = false;
  bool math = false;  // The C library is imported.
  bool concurrency = false;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of a comparison for a pointer.
  auto operator<=>(const Settings&) const = default;
};

struct Program {
  enum class Access : std::uint8_t { Internal, FilePrivate, UsableFromInline, Public };

  std::vector<Nominal> nominals{};
  std::vector<Conformance> conformances{};
  std::vector<Function> functions{};
  std::optional<FunctionId>
      root{};  // The function that all else is there for, if there is no probe.
  std::optional<Probe> probe{};
  Access access = Access::Internal;  // Of every declaration.
  Settings settings{};
};

using Role = Function::Role;
using Passing = Parameter::Passing;
using Placement = Function::Placement;

}  // namespace wrtcheck::program

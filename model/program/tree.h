#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

// A program that can be run: a subset of Swift in which every expression has its type and every
// name is resolved. Things are known by number, and get their names when they are printed.
namespace wrtcheck::program {

using Id = std::uint32_t;  // 0 for none.

struct Type {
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
    Nominal,      // `id`, with its generic argument if it has one.
    Variable,     // The generic parameter `id`.
    Associated,   // Of the protocol `id`, for the one part.
    Existential,  // Of the protocol `id`.
    Any,
    Function,        // The parameters, then the result.
    Differentiable,  // The same with `@differentiable(reverse)`.
    Inout,           // These two wrap the parameters of function types.
    Excluded,
  };
  Kind kind = Kind::Tuple;
  std::vector<Type> parts{};
  Id id = 0;

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
  bool operator==(const Type&) const = default;
};

struct Expression {
  enum class Kind : std::uint8_t {
    Literal,  // A scalar, Int, Bool or String.
    Variable,
    Omitted,  // An argument that is left to its default.
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Minimum,
    Maximum,
    Fused,  // addingProduct
    Convert,
    Parity,  // i % 2
    Less,
    And,
    IsNil,
    Ternary,
    Constant,  // withoutDerivative(at:)
    Tuple,
    Element,    // At the position `id`.
    Construct,  // The memberwise initializer of `id`, which may be a subclass of the type.
    Field,
    KeyPath,
    Case,  // Of an enum; `id` is one of its fields.
    Array,
    Repeating,
    Concatenate,
    Index,
    Count,
    Map,
    PlainMap,
    Reduce,
    Nil,
    Inject,  // The implicit conversion to an Optional.
    Some,
    OptionalInit,
    Unwrap,
    Coalesce,
    Chain,  // optional?.field
    Splat,
    Lanes,  // A vector of two constants.
    Lane,   // At the position `id`.
    Sum,
    Call,  // Of the function `id`. A receiver is the first operand.
    SuperCall,
    Apply,      // The first operand to the others.
    Reference,  // To the function `id`. A method is bound to the one operand.
    Closure,    // Its code is the function `id`.
    Erase,      // To an existential or Any.
    Try,
    ForcedTry,
    OptionalTry,
  };
  Kind kind = Kind::Tuple;
  Type type{};
  std::vector<Expression> operands{};
  Id id = 0;
  double number = 0;
  std::vector<Type> typeArguments{};  // For each generic parameter of the function `id`.

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
};

struct Variable {
  Id id = 0;
  Type type{};
};

struct Statement {
  enum class Kind : std::uint8_t {
    Let,  // Several variables take a tuple apart.
    Var,
    Assign,
    AddAssign,
    SubtractAssign,
    MultiplyAssign,
    DivideAssign,
    Append,
    Swap,
    Evaluate,
    If,
    Guard,
    IfLet,
    GuardLet,
    SwitchOptional,
    Switch,  // On an Int. The last block is the default.
    Match,   // On an enum, with a variable and a block for each case.
    For,     // Counts up from 0 to before the expression.
    While,   // These two count down to 0, while a second expression holds if there is one.
    Repeat,
    ForEach,
    Break,
    Continue,
    Return,
    Throw,
    Trap,  // fatalError(), which is never reached.
    Catch,
    Defer,
    Local,  // Declares `function`.
  };
  Kind kind = Kind::Evaluate;
  std::vector<Expression> expressions{};
  std::vector<Variable> variables{};
  std::vector<std::vector<Statement>> blocks{};
  Id function = 0;

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
};
using Block = std::vector<Statement>;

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
  Id id = 0;
  Origin origin = Origin::Own;
  Bound bound = Bound::Declaration;
  Id protocol = 0;
  Pin pin = Pin::None;
  Type pinned{};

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
  Id id = 0;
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
    Method,  // From here on, the first parameter is `self`.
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

  Id id = 0;
  Role role = Role::Free;
  Type host{};
  std::vector<Generic> generics{};
  std::vector<Parameter> parameters{};
  Type result{};
  Effect effect = Effect::None;
  bool attribute = false;  // `@differentiable(reverse)`
  Registration registration = Registration::None;
  Inlining inlining = Inlining::Default;
  Placement placement = Placement::Default;
  bool yields = false;  // A getter that only returns, as a `_read`.
  Id implements = 0;    // The requirement that it witnesses, or the method that it overrides.
  Block body{};
  bool secondAttribute = false;  // For its last wrt parameter alone.
  bool retroactive = false;      // Its `@derivative` is outside the library.
};

struct Field {
  enum class Storage : std::uint8_t { Plain, Observed, Wrapped };
  Id id = 0;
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

  Id id = 0;
  Kind kind = Kind::Struct;
  std::vector<Field> fields{};
  Id generic = 0;
  bool conditional = false;  // It is Differentiable only where its generic parameter is.
  Id base = 0;               // A subclass has nothing of its own but overrides.
  Tangent tangent = Tangent::Synthesized;
  TangentExtension tangentExtension = TangentExtension::None;
  bool explicitInit = false;
  bool frozen = false;
  bool associated = false;  // A protocol has an associated type.
};

struct Conformance {
  Id protocol = 0;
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
  };
  Operator op = Operator::Gradient;
  Expression function{};
  std::vector<Expression> inputs{};
  double seed = 1;     // For all but the two gradients.
  bool twice = false;  // The pullback has been called before.
  // If not empty, a generic function applies the operator. It has one of these for each input.
  std::vector<Generic> driver{};
};

// Programs can share a compiler if these are equal.
struct Settings {
  enum class Optimization : std::uint8_t { None, Speed, Size };
  enum class Layout : std::uint8_t { OneFile, TwoFiles, TwoModules };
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

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of a comparison for a pointer.
  auto operator<=>(const Settings&) const = default;
};

struct Program {
  enum class Access : std::uint8_t { Internal, FilePrivate, UsableFromInline, Public };

  std::vector<Nominal> nominals{};
  std::vector<Conformance> conformances{};
  std::vector<Function> functions{};
  Id root = 0;  // The function that all else is there for, if there is no probe.
  std::optional<Probe> probe{};
  Access access = Access::Internal;  // Of every declaration.
  Settings settings{};
};

}  // namespace wrtcheck::program

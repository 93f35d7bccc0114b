#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "model/program/tree.h"

// The names by which kinds are stored. They are a file format: add to them, and change none.
namespace wrtcheck::program {

template <class Enum>
using StoredNames = std::vector<std::pair<Enum, std::string_view>>;

inline StoredNames<Type::Kind> storedNames(Type::Kind /*any*/) {
  using enum Type::Kind;
  return {{Tuple, "tuple"},
          {Float, "float"},
          {Double, "double"},
          {Int, "int"},
          {Bool, "bool"},
          {String, "string"},
          {Vector, "vector"},
          {Array, "array"},
          {Optional, "optional"},
          {Nominal, "nominal"},
          {Variable, "variable"},
          {Associated, "associated"},
          {Existential, "existential"},
          {Any, "any"},
          {Function, "function"},
          {Differentiable, "differentiable"},
          {Inout, "inout"},
          {Excluded, "excluded"}};
}

inline StoredNames<UnaryOp> storedNames(UnaryOp /*any*/) {
  using enum UnaryOp;
  return {{Negate, "negate"},
          {Convert, "convert"},
          {Parity, "parity"},
          {IsNil, "is-nil"},
          {WithoutDerivative, "without-derivative"},
          {Copy, "copy"},
          {Repeating, "repeating"},
          {Count, "count"},
          {Inject, "inject"},
          {Some, "some"},
          {OptionalInit, "optional-init"},
          {Unwrap, "unwrap"},
          {Splat, "splat"},
          {Sum, "sum"},
          {Erase, "erase"},
          {Try, "try"},
          {ForcedTry, "forced-try"},
          {OptionalTry, "optional-try"},
          {Is, "is"},
          {Cast, "cast"}};
}

inline StoredNames<BinaryOp> storedNames(BinaryOp /*any*/) {
  using enum BinaryOp;
  return {{Add, "add"},           {Subtract, "subtract"}, {Multiply, "multiply"},
          {Divide, "divide"},     {Minimum, "minimum"},   {Maximum, "maximum"},
          {Less, "less"},         {And, "and"},           {Concatenate, "concatenate"},
          {Index, "index"},       {Map, "map"},           {PlainMap, "plain-map"},
          {Coalesce, "coalesce"}, {Lanes, "lanes"},       {Gradient, "gradient"}};
}

inline StoredNames<MemberAccess> storedNames(MemberAccess /*any*/) {
  using enum MemberAccess;
  return {{Direct, "direct"}, {KeyPath, "key-path"}, {Chain, "chain"}};
}

inline StoredNames<UpdateOp> storedNames(UpdateOp /*any*/) {
  using enum UpdateOp;
  return {{Assign, "assign"}, {Add, "add"},       {Subtract, "subtract"}, {Multiply, "multiply"},
          {Divide, "divide"}, {Append, "append"}, {Swap, "swap"}};
}

inline StoredNames<LoopForm> storedNames(LoopForm /*any*/) {
  using enum LoopForm;
  return {{For, "for"}, {While, "while"}, {Repeat, "repeat"}, {ForEach, "for-each"}};
}

inline StoredNames<JumpKind> storedNames(JumpKind /*any*/) {
  using enum JumpKind;
  return {{Break, "break"}, {Continue, "continue"}, {Throw, "throw"}, {Trap, "trap"}};
}

inline StoredNames<Binding::Keyword> storedNames(Binding::Keyword /*any*/) {
  using enum Binding::Keyword;
  return {{Let, "let"}, {Var, "var"}, {AsyncLet, "async-let"}};
}

inline StoredNames<Generic::Origin> storedNames(Generic::Origin /*any*/) {
  using enum Generic::Origin;
  return {{Own, "own"}, {Host, "host"}};
}

inline StoredNames<Generic::Bound> storedNames(Generic::Bound /*any*/) {
  using enum Generic::Bound;
  return {{Declaration, "declaration"}, {Attribute, "attribute"}, {None, "none"}};
}

inline StoredNames<Generic::Pin> storedNames(Generic::Pin /*any*/) {
  using enum Generic::Pin;
  return {
      {None, "none"}, {OwnTangent, "own-tangent"}, {Tangent, "tangent"}, {SameType, "same-type"}};
}

inline StoredNames<Parameter::Passing> storedNames(Parameter::Passing /*any*/) {
  using enum Parameter::Passing;
  return {{Value, "value"},
          {Inout, "inout"},
          {Owned, "owned"},
          {Borrowing, "borrowing"},
          {Consuming, "consuming"},
          {Variadic, "variadic"},
          {NonEscaping, "non-escaping"}};
}

inline StoredNames<Function::Role> storedNames(Function::Role /*any*/) {
  using enum Function::Role;
  return {{Free, "free"},           {Operator, "operator"}, {Local, "local"},
          {Closure, "closure"},     {Static, "static"},     {Initializer, "initializer"},
          {Method, "method"},       {Callable, "callable"}, {Property, "property"},
          {Subscript, "subscript"}, {Setter, "setter"},     {Modify, "modify"}};
}

inline StoredNames<Function::Effect> storedNames(Function::Effect /*any*/) {
  using enum Function::Effect;
  return {{None, "none"}, {Throws, "throws"}, {TypedThrows, "typed-throws"}};
}

inline StoredNames<Function::Registration> storedNames(Function::Registration /*any*/) {
  using enum Function::Registration;
  return {{None, "none"}, {Visible, "visible"}, {Opaque, "opaque"}};
}

inline StoredNames<Function::Inlining> storedNames(Function::Inlining /*any*/) {
  using enum Function::Inlining;
  return {{Default, "default"},
          {Inlinable, "inlinable"},
          {AlwaysEmit, "always-emit"},
          {Transparent, "transparent"},
          {Never, "never"}};
}

inline StoredNames<Function::Placement> storedNames(Function::Placement /*any*/) {
  using enum Function::Placement;
  return {{Default, "default"},
          {Extension, "extension"},
          {Requirement, "requirement"},
          {Client, "client"}};
}

inline StoredNames<Field::Storage> storedNames(Field::Storage /*any*/) {
  using enum Field::Storage;
  return {{Plain, "plain"}, {Observed, "observed"}, {Wrapped, "wrapped"}};
}

inline StoredNames<Nominal::Kind> storedNames(Nominal::Kind /*any*/) {
  using enum Nominal::Kind;
  return {{Struct, "struct"}, {Class, "class"},       {FinalClass, "final-class"},
          {Enum, "enum"},     {Protocol, "protocol"}, {PlainProtocol, "plain-protocol"}};
}

inline StoredNames<Nominal::Tangent> storedNames(Nominal::Tangent /*any*/) {
  using enum Nominal::Tangent;
  return {
      {Synthesized, "synthesized"}, {Itself, "itself"}, {Explicit, "explicit"}, {Alias, "alias"}};
}

inline StoredNames<Nominal::TangentExtension> storedNames(Nominal::TangentExtension /*any*/) {
  using enum Nominal::TangentExtension;
  return {{None, "none"}, {Member, "member"}, {Conformance, "conformance"}};
}

inline StoredNames<Probe::Operator> storedNames(Probe::Operator /*any*/) {
  using enum Probe::Operator;
  return {{Gradient, "gradient"}, {ValueWithGradient, "value-with-gradient"},
          {Pullback, "pullback"}, {ValueWithPullback, "value-with-pullback"},
          {Builtin, "builtin"},   {Differential, "differential"},
          {Async, "async"}};
}

inline StoredNames<Settings::Optimization> storedNames(Settings::Optimization /*any*/) {
  using enum Settings::Optimization;
  return {{None, "none"}, {Speed, "speed"}, {Size, "size"}};
}

inline StoredNames<Settings::Layout> storedNames(Settings::Layout /*any*/) {
  using enum Settings::Layout;
  return {{OneFile, "one-file"}, {TwoFiles, "two-files"}, {TwoModules, "two-modules"}};
}

inline StoredNames<Generic::Item> storedNames(Generic::Item /*any*/) {
  using enum Generic::Item;
  return {
      {Free, "free"}, {OwnTangent, "own-tangent"}, {SameType, "same-type"}, {Primary, "primary"}};
}

inline StoredNames<Probe::Step> storedNames(Probe::Step /*any*/) {
  using enum Probe::Step;
  return {{AddZero, "add-zero"},           {AddToZero, "add-to-zero"},
          {SubtractZero, "subtract-zero"}, {SubtractFromZero, "subtract-from-zero"},
          {AddSelf, "add-self"},           {SubtractTwice, "subtract-twice"}};
}

inline StoredNames<Settings::Import> storedNames(Settings::Import /*any*/) {
  using enum Settings::Import;
  return {{Binary, "binary"}, {Interface, "interface"}, {Merged, "merged"}};
}

inline StoredNames<MathFunction> storedNames(MathFunction /*any*/) {
  StoredNames<MathFunction> names;
  for (const MathSignature& each : mathSignatures()) names.emplace_back(each.function, each.name);
  return names;
}

inline StoredNames<Program::Access> storedNames(Program::Access /*any*/) {
  using enum Program::Access;
  return {{Internal, "internal"},
          {FilePrivate, "file-private"},
          {UsableFromInline, "usable-from-inline"},
          {Public, "public"}};
}

constexpr std::string_view storedName(const TupleLiteral* /*node*/) { return "tuple"; }
constexpr std::string_view storedName(const ArrayLiteral* /*node*/) { return "array"; }
constexpr std::string_view storedName(const Literal* /*node*/) { return "literal"; }
constexpr std::string_view storedName(const VariableRef* /*node*/) { return "variable"; }
constexpr std::string_view storedName(const Omitted* /*node*/) { return "omitted"; }
constexpr std::string_view storedName(const Nil* /*node*/) { return "nil"; }
constexpr std::string_view storedName(const Unary* /*node*/) { return "unary"; }
constexpr std::string_view storedName(const Binary* /*node*/) { return "binary"; }
constexpr std::string_view storedName(const Ternary* /*node*/) { return "ternary"; }
constexpr std::string_view storedName(const Fused* /*node*/) { return "fused"; }
constexpr std::string_view storedName(const Reduce* /*node*/) { return "reduce"; }
constexpr std::string_view storedName(const Element* /*node*/) { return "element"; }
constexpr std::string_view storedName(const Lane* /*node*/) { return "lane"; }
constexpr std::string_view storedName(const Member* /*node*/) { return "member"; }
constexpr std::string_view storedName(const Construct* /*node*/) { return "construct"; }
constexpr std::string_view storedName(const EnumCase* /*node*/) { return "enum-case"; }
constexpr std::string_view storedName(const Call* /*node*/) { return "call"; }
constexpr std::string_view storedName(const Apply* /*node*/) { return "apply"; }
constexpr std::string_view storedName(const Reference* /*node*/) { return "reference"; }
constexpr std::string_view storedName(const Closure* /*node*/) { return "closure"; }
constexpr std::string_view storedName(const Math* /*node*/) { return "math"; }
constexpr std::string_view storedName(const Evaluate* /*node*/) { return "evaluate"; }
constexpr std::string_view storedName(const Binding* /*node*/) { return "binding"; }
constexpr std::string_view storedName(const Update* /*node*/) { return "update"; }
constexpr std::string_view storedName(const If* /*node*/) { return "if"; }
constexpr std::string_view storedName(const Guard* /*node*/) { return "guard"; }
constexpr std::string_view storedName(const Switch* /*node*/) { return "switch"; }
constexpr std::string_view storedName(const Loop* /*node*/) { return "loop"; }
constexpr std::string_view storedName(const Jump* /*node*/) { return "jump"; }
constexpr std::string_view storedName(const Return* /*node*/) { return "return"; }
constexpr std::string_view storedName(const Catch* /*node*/) { return "catch"; }
constexpr std::string_view storedName(const Defer* /*node*/) { return "defer"; }
constexpr std::string_view storedName(const LocalFunction* /*node*/) { return "local-function"; }

}  // namespace wrtcheck::program

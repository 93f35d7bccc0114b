#pragma once

#include <cstdint>

// The alternatives that the grammar chooses between. Policy gives them their weights.
namespace wrtcheck::generators {

// What a case is about.
enum class Topic : std::uint8_t {
  Function,
  Method,
  Initializer,
  Property,
  Subscript,
  LocalFunction,
  MisplacedAttribute,
  MissingImport,
  Override,
  Requirement,
  FunctionType,
  Conversion,
  Overload,
  Derivative,
  Transpose,
};

// What the grammar takes a type to be. It steers the odds and is never a verdict.
enum class Standing : std::uint8_t { Conforming, Plain, Tuple };

enum class ConformingForm : std::uint8_t {
  Scalar,
  Vector,
  Erased,
  Nominal,
  Alias,
  Array,
  Optional,
  Variable,  // A generic parameter, an associated type or `Self`.
  Tangent,
};

enum class PlainForm : std::uint8_t {
  Scalar,
  IntegerVector,
  Nominal,
  Alias,
  Array,
  Optional,
  Conditional,  // A generic type whose argument spoils its conformance.
  Collection,   // One that never conforms.
  Variable,
  Existential,
  Metatype,
  Function,
  DifferentiableFunction,
  Tuple,
};

// The types that equal their own tangent.
enum class LinearForm : std::uint8_t { Scalar, Vector, Additive, Tangent, Variable };

// The support types. Each is declared in support.cpp.
enum class Nominal : std::uint8_t {
  Struct,
  AdditiveStruct,
  Class,
  FinalClass,
  Subclass,
  Enum,
  CustomTangent,
  Refining,  // Conforms through a protocol that refines Differentiable.
  Extended,  // Conforms in an extension.
  Nested,
  Conditional,  // Conforms where its argument does.
  Constrained,  // Takes only arguments that conform.
  Phantom,      // Conforms whatever its argument.
  PlainStruct,
  PlainEnum,
  PlainClass,
  Actor,
};

// What a support type stores beside one Float.
enum class Field : std::uint8_t { None, Double, Array, Optional, Struct, Frozen, Count, Constant };

enum class Subject : std::uint8_t { Parameter, Element, AssociatedType };
enum class Bound : std::uint8_t {
  Differentiable,
  Refined,
  Composition,
  OwnTangent,
  FixedTangent,
  Superclass,
  SameType,
};
enum class BoundPlace : std::uint8_t { Inline, WhereClause, Attribute };
enum class WhereExtra : std::uint8_t {
  None,
  Harmless,
  Forgotten,
  Layout,
  Concrete,
  UndeclaredSubject,
  UndeclaredBound
};

enum class Naming : std::uint8_t { Labelled, Unlabelled, Relabelled, Foreign, Unnamed, LabelOnly };
enum class ParameterForm : std::uint8_t {
  Ordinary,
  Variadic,
  Defaulted,
  Unwrapped,
  Opaque,
  Autoclosure,
  Sending,
  NoDerivative,
  Pack,
};
enum class ResultForm : std::uint8_t {
  Conforming,
  Void,
  Plain,
  Tuple,
  Unwrapped,
  Opaque,
  Sending,
  DynamicSelf,
};
enum class Failing : std::uint8_t { No, Throws, TypedThrows, Rethrows };

enum class WrtMistake : std::uint8_t {
  None,
  SelfLast,
  UnknownName,
  Label,
  IndexPastEnd,
  Reversed,
  Repeated,
};

enum class HostForm : std::uint8_t { Nominal, Library, Container, Protocol };
enum class ProtocolForm : std::uint8_t { Refined, Marker, Container, Differentiable };
enum class Receiver : std::uint8_t { Instance, Mutating, Static, Class, Borrowing, Consuming };

enum class MemberKind : std::uint8_t { Method, Initializer, Property, Subscript };

enum class Accessors : std::uint8_t { Get, GetSet, GetModify, Read, Stored, Constant, Observed };
// Where `@differentiable` stands on a property or subscript.
enum class StorageSpot : std::uint8_t { Declaration, First, Last, Each, DeclarationAndFirst };
enum class WrongPlace : std::uint8_t { Global, Type, Alias, Extension, EnumCase, Deinit };

// How an override or a witness repeats the attributes of what it stands for.
enum class Restatement : std::uint8_t { Same, None, Inferred, Fresh };
enum class Heir : std::uint8_t { Subclass, Grandchild, RefiningProtocol };
enum class WitnessPlace : std::uint8_t {
  Nowhere,
  TypeBody,
  Extension,
  ApartFromConformance,
  BeforeConformance,
  ProtocolExtension,
};

enum class TypeParameterForm : std::uint8_t {
  Ordinary,
  Implied,
  Variadic,
  Sending,
  Isolated,
  Constant,
  Autoclosure,
  Misspelled,
};
enum class TypePosition : std::uint8_t {
  Parameter,
  EscapingParameter,
  InoutParameter,
  Autoclosure,
  Result,
  MethodParameter,
  Alias,
  Global,
  Local,
  Field,
  Payload,
};
enum class TypeWrapper : std::uint8_t { None, Optional, Array, Tuple, Argument, Returned, Keyed };
enum class TypeMistake : std::uint8_t {
  None,
  NoDerivativeResult,
  NoDerivativeElement,
  NoDerivativeInOrdinary,
  NotAFunction,
  OnAlias,
};

enum class Operand : std::uint8_t {
  Value,
  Closure,
  Function,
  StaticMethod,
  BoundMethod,
  Initializer,
  KeyPath,
};
enum class OperandUse : std::uint8_t { Return, Local, DefaultArgument };
// How one function type differs from another.
enum class TypeChange : std::uint8_t {
  None,
  Plain,
  OtherKind,
  NoDerivative,
  Throws,
  Async,
  Sendable,
  Optional,
  Any,
};

enum class DerivativeMistake : std::uint8_t {
  None,
  NotAPair,
  ValueLabel,
  MapLabel,
  UnknownOriginal,
  OtherParameter,
  OtherMutation,
  Ambiguous,
  Requirement,
  StoredProperty,
  Coroutine,
  OtherMembership,
  OtherAccess,
  OtherEffects,
  PlainResult,
  OtherMap,
  MissingTangent,
  ExtraTangent,
  ReversedTangents,
  MapModifier,
  Duplicate,
};
enum class TransposeMistake : std::uint8_t {
  None,
  NoWrt,
  ByName,
  NotLinear,
  OtherMembership,
  UnknownOriginal,
  OtherResult,
  MissingResult,
};

}  // namespace wrtcheck::generators

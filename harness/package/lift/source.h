#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/program/tree.h"
#include "model/syntax/parser.h"

// A user's Swift with its bodies, as it is written: no name is resolved, and nothing has a type.
namespace wrtcheck::lift::source {

struct TypeName {
  enum class Kind : std::uint8_t { Named, Tuple, Function };
  Kind kind = Kind::Tuple;
  std::string name{};             // With its dots. `[T]` is Array and `T?` is Optional.
  std::vector<TypeName> parts{};  // Arguments, elements, or the parameters and then the result.
  std::string label{};            // As an element of a tuple.
  program::Passing passing = program::Passing::Value;
  bool differentiable = false;
  bool noDerivative = false;
};

struct Term;
struct Line;
struct Routine;
using TermPtr = std::shared_ptr<const Term>;
using Lines = std::vector<Line>;

struct Argument {
  std::string label{};
  TermPtr value{};
  bool trailing = false;  // It needs no label.
};
using Arguments = std::vector<Argument>;

struct Number {
  double value;
  bool integral;
};
struct Text {};
// Such as a dictionary literal or a key path.
struct Foreign {
  std::string what;
};
// Also `self`, `nil`, `true`, `false` and `_`.
struct Name {
  std::string name;
  std::vector<TypeName> arguments{};
};
struct Dot {
  TermPtr base;  // Null in `.zero`.
  std::string name;
};
struct Invocation {
  TermPtr callee;
  Arguments arguments;
};
struct Indexing {
  TermPtr base;
  Arguments arguments;
};
// Also `try`, `try!`, `try?`, `copy`, and the `let` or `var` of a pattern.
struct Prefix {
  std::string op;
  TermPtr operand;
};
struct Postfix {
  std::string op;
  TermPtr operand;
};
// Also an assignment.
struct Infix {
  std::string op;
  TermPtr left;
  TermPtr right;
};
struct Choice {
  TermPtr condition;
  TermPtr whenTrue;
  TermPtr whenFalse;
};
struct Group {
  Arguments elements;  // Never just one.
};
struct List {
  Arguments elements;
};
struct Cast {
  TermPtr operand;
  TypeName type;
};
struct Lambda {
  std::shared_ptr<const Routine> code;
};
// An `if` or a `switch` that gives a value.
struct Branching {
  std::shared_ptr<const Line> line;
};

// An expression or a pattern.
struct Term : program::OneOf<Number, Text, Foreign, Name, Dot, Invocation, Indexing, Prefix,
                             Postfix, Infix, Choice, Group, List, Cast, Lambda, Branching> {};

template <class Node>
TermPtr termOf(Node node) {
  return std::make_shared<const Term>(Term{{std::move(node)}});
}

struct Condition {
  TermPtr value;
  TermPtr pattern{};  // Null for a Bool. That of `if let x` is `let x?`.
};
using Conditions = std::vector<Condition>;

struct Declaration {
  bool isVar;
  TermPtr pattern;
  std::optional<TypeName> type{};
  TermPtr value{};
};
struct Effect {
  TermPtr term;
};
struct Conditional {
  Conditions conditions;
  Lines then;
  Lines otherwise;
};
struct Guarded {
  Conditions conditions;
  Lines otherwise;
};
struct Selection {
  struct Case {
    std::vector<TermPtr> patterns{};  // None for the default.
    TermPtr where{};
    Lines body;
  };
  TermPtr subject;
  std::vector<Case> cases;
};
struct ForIn {
  TermPtr pattern;
  TermPtr sequence{};
  Lines body;  // A `where` clause is an `if` in it.
};
struct WhileLoop {
  Conditions conditions;
  Lines body;
};
struct RepeatLoop {
  Lines body;
};
struct Exit {
  enum class Kind : std::uint8_t { Return, Break, Continue, Throw };
  Kind kind;
  TermPtr value{};
};
struct Scoped {
  Lines body;
  Lines handler;  // The last `catch`.
  bool catches = false;
};
struct Deferred {
  Lines body;
};
struct Nested {
  std::shared_ptr<const Routine> code;
};

// A statement.
struct Line : program::OneOf<Declaration, Effect, Conditional, Guarded, Selection, ForIn, WhileLoop,
                             RepeatLoop, Exit, Scoped, Deferred, Nested> {};

struct Body {
  Lines lines{};
  bool isAbsent = false;
  std::string error{};                // Why it could not be read, if so.
  std::vector<std::string> copied{};  // The `x` of each `copy x`.
};

struct Attributes {
  bool differentiable = false;
  std::vector<std::string> wrt{};  // Names or positions; empty where they are inferred.
  std::string derivativeOf{};      // A base name.
  bool ofSetter = false;
  bool noDerivative = false;
  bool neverInline = false;
  bool isStatic = false;
  bool isMutating = false;
  bool isFinal = false;
  bool isOverride = false;
};

struct GenericName {
  std::string name;
  std::vector<std::string> bounds{};
  std::optional<TypeName> tangent{};  // What its TangentVector is the same as.
  std::optional<TypeName> sameAs{};
};

struct Input {
  std::string label{};
  std::string name{};
  std::optional<TypeName> type{};  // A closure may leave it out.
  TermPtr fallback{};
  bool variadic = false;
};

// Anything with a body. A setter is one of its own, whose last input is the new value.
struct Routine {
  enum class Kind : std::uint8_t { Function, Initializer, Property, Subscript, Closure };
  Kind kind = Kind::Function;
  std::string name{};
  std::string owner{};  // The qualified name of the type, if it is a member.
  Attributes attributes{};
  std::vector<GenericName> generics{};
  std::vector<Input> inputs{};
  std::optional<TypeName> result{};
  bool throws = false;
  Body body{};
  std::shared_ptr<const Routine> setter{};
  std::string file{};
  std::size_t firstLine = 0;
  std::size_t lastLine = 0;
};

// A stored property, or a global.
struct Stored {
  std::string name;
  std::string owner{};
  Attributes attributes{};
  bool isLet = false;
  bool observed = false;
  std::optional<TypeName> type{};
  TermPtr initial{};
};

// With what its extensions add. A type of another module has only that.
struct TypeDeclaration {
  enum class Kind : std::uint8_t { Extended, Struct, Class, Enum, Protocol };
  struct Case {
    std::string name;
    std::optional<TypeName> payload{};
  };
  Kind kind = Kind::Extended;
  std::string name{};
  bool isFinal = false;
  std::vector<GenericName> generics{};
  std::vector<std::string> inherited{};
  std::vector<Stored> fields{};
  std::vector<Case> cases{};
};

// All files of all modules together. Keys are qualified names.
struct Package {
  std::map<std::string, TypeDeclaration> types{};
  std::map<std::string, TypeName> aliases{};
  std::map<std::string, Stored> constants{};       // Globals and static properties.
  std::multimap<std::string, Routine> routines{};  // By their base names.
};

// Leaves out each declaration, and each file, that it cannot read.
[[nodiscard]] Package readPackage(const std::vector<syntax::Source>& files,
                                  const syntax::ParseOptions& conditions);

}  // namespace wrtcheck::lift::source

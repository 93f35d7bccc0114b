#pragma once

#include <cstdint>
#include <vector>

#include "model/spec/type_rules.h"

// Functions and attributes as terms. For a given case the terms are constants; in a proof they are
// variables, and `present` lets one list stand for all shorter ones.
namespace wrtcheck::spec {

struct Parameter {
  Term present;
  Term name;  // A symbol, or -1 for none.
  TypeFacts type;
  Term inout;
  Term variadic;
};

// An element of the result after the one-level split. Void has none.
struct FormalResult {
  Term present;
  TypeFacts type;
};

struct Signature {
  Parameter self;  // Present on an instance member; `inout` if that is mutating.
  std::vector<Parameter> parameters;
  std::vector<FormalResult> results;
  Term declaredCount;  // How many parameters a `wrt:` clause can name.

  // `self`, then the parameters. Sets of parameters are lists of terms in this order.
  [[nodiscard]] std::vector<Parameter> inputs() const {
    std::vector<Parameter> all{self};
    all.insert(all.end(), parameters.begin(), parameters.end());
    return all;
  }
};

struct WrtEntry {
  enum class Kind : std::uint8_t { Self, Name, Index };
  Term present;
  Term kind;
  Term value;  // The name's symbol, or the index.
};

struct Attribute {
  Term fault;  // An ast::AttributeFault, or -1.
  Term kind;   // An ast::Differentiability.
  std::vector<WrtEntry> wrt;
  Term hasWhere;
  Term whereAddsLayout;
};

struct Declaration {
  enum class Kind : std::uint8_t { Function, Initializer, Accessor, OtherAccessor, NotAFunction };
  enum class Owner : std::uint8_t {
    None,
    Module,
    ValueType,
    Class,
    FinalClass,
    Protocol,
    ProtocolExtension
  };
  Term kind;
  Term owner;  // None inside a function.
  Term imported;
  Term generic;  // It or its context has generic parameters.
  Term signatureInvalid;
  Term returnsOpaque;
  Term returnsSelf;
  Signature signature;
};

struct FunctionType {
  struct Modifiers {
    Term noDerivative;
    Term ownershipLast;
    Term ownTangent;
  };
  Term differentiable;
  Term kind;  // An ast::Differentiability.
  Term repeated;
  Term imported;
  Term autoclosure;
  Signature signature;
  std::vector<Modifiers> modifiers;  // One for each parameter.
  Term resultOwnTangent;
};

}  // namespace wrtcheck::spec

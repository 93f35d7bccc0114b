#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/spec/palette.h"
#include "model/spec/signature.h"

namespace wrtcheck::spec {

struct Bounds {
  unsigned parameters = 3;
  unsigned results = 3;  // Elements of a result tuple.
};

// A set of programs for Z3 to search: one variable for each choice that makes a program, and the
// constraints that keep it valid Swift but for the rules of differentiation.
class Space {
 public:
  // Types are those of the palette, which can be printed, or else any at all: free facts, of which
  // only the invariant is known.
  enum class Types : std::uint8_t { Palette, Any };

  // One variable for each option but the plainest, which is chosen when none of them holds, and
  // whenever the choice makes no difference.
  using Choice = Terms;

  [[nodiscard]] Term valid() const { return logic_.all(constraints_); }
  [[nodiscard]] const std::vector<Choice>& choices() const { return choices_; }
  // As many of these hold as the program is large.
  [[nodiscard]] const Terms& departures() const { return departures_; }

 protected:
  struct TypeChoice {
    Term index;  // In the palette.
    TypeFacts facts;
    Term ownTangent;
  };
  struct ParameterChoice {
    Term present;
    TypeChoice type;
    Term inout;
    Term variadic;
  };
  struct ResultChoice {
    Term present;
    TypeChoice type;
  };

  Space(const Theory& theory, Bounds bounds, Types types);

  void require(Term constraint) { constraints_.push_back(constraint); }
  // `size` is what any option but the plainest adds to a program.
  Term choose(const std::string& name, int options, Term matters, int size = 1);
  Term flag(const std::string& name, Term matters) { return choose(name, 2, matters) == 1; }
  // The facts of `entries[index]`, or free ones.
  TypeChoice typeAt(const std::string& name, const std::vector<Palette::Entry>& entries,
                    Term index);

  // Without `self`. Parameter i has the name i.
  [[nodiscard]] Signature signature() const;
  // Whether a parameter or the result is of a palette type that passes `test`.
  template <class Test>
  [[nodiscard]] Term anyType(Test test) const {
    Terms uses;
    for (std::size_t i = 0; i < palette_.types().size(); ++i) {
      if (test(palette_.types()[i].type)) uses.push_back(usesType(static_cast<int>(i)));
    }
    return logic_.any(uses);
  }

  [[nodiscard]] std::vector<ast::ParameterType> parameterTypes(const Valuation& values) const;
  [[nodiscard]] ast::Type resultType(const Valuation& values) const;
  // The generic parameters that the chosen types mention.
  [[nodiscard]] ast::Generics generics(const Valuation& values) const;

  Logic& logic_;
  Palette palette_;
  std::vector<ParameterChoice> parameters_;
  std::vector<ResultChoice> results_;

 private:
  TypeChoice chooseType(const std::string& name, Term matters);
  [[nodiscard]] Term usesType(int index) const;

  Types types_;
  std::vector<Choice> choices_;
  Terms departures_;
  Terms constraints_;
};

// A function, method, initializer or requirement with one `@differentiable` attribute, or with the
// same one twice.
class DeclarationSpace : public Space {
 public:
  DeclarationSpace(const Theory& theory, Bounds bounds, Types types);

  [[nodiscard]] const Declaration& declaration() const { return *declaration_; }
  [[nodiscard]] const Attribute& attribute() const { return *attribute_; }
  [[nodiscard]] Term repeated() const { return repeated_; }
  [[nodiscard]] ast::Case program(const Valuation& values) const;

 protected:
  enum class Member : std::uint8_t { Instance, Mutating, Static, Initializer };
  enum class Returns : std::uint8_t { AsChosen, Opaque, Self };
  enum class Where : std::uint8_t { None, Conformance, Layout };

  [[nodiscard]] Declaration chooseDeclaration();
  [[nodiscard]] Attribute chooseAttribute();
  [[nodiscard]] std::vector<WrtEntry> chooseClause(const std::string& prefix, Term matters);
  [[nodiscard]] static std::vector<ast::WrtEntry> writtenClause(
      const Valuation& values, const std::vector<WrtEntry>& clause);
  [[nodiscard]] ast::DifferentiableAttribute writtenAttribute(const Valuation& values,
                                                              const ast::Generics& generics) const;

  Term host_;
  Term member_;
  Term returns_;
  Term where_;
  Term repeated_;
  Term imported_;
  std::optional<Declaration> declaration_;
  std::optional<Attribute> attribute_;
};

// A differentiable function type, as the parameter of a function.
class FunctionTypeSpace : public Space {
 public:
  FunctionTypeSpace(const Theory& theory, Bounds bounds, Types types);

  [[nodiscard]] const FunctionType& type() const { return type_; }
  [[nodiscard]] ast::Case program(const Valuation& values) const;

 private:
  [[nodiscard]] FunctionType chooseFunctionType();

  FunctionType type_;
};

}  // namespace wrtcheck::spec

#pragma once

#include <array>

#include "model/spec/differentiation.h"
#include "model/spec/relation_rules.h"
#include "model/spec/space.h"

// Spaces of programs in which several attributes bear on each other.
namespace wrtcheck::spec {

// A function whose own attribute is left out, and on which the subclasses put theirs.
class FunctionSpace : public DeclarationSpace {
 protected:
  FunctionSpace(const Theory& theory, Bounds bounds);

  // An attribute of kind `reverse`, with no `where` clause.
  struct Mark {
    Term present;
    std::vector<WrtEntry> clause;
  };
  using Marks = std::array<Mark, 2>;
  [[nodiscard]] Marks chooseMarks(const std::string& name, Term hasFirst, Term hasSecond);

  // What the function needs, and the function. Its host, if it has one, is the last declaration.
  [[nodiscard]] static ast::Decl& functionIn(ast::Case& program);
};

class RelationSpace : public FunctionSpace {
 public:
  enum class Relation : std::uint8_t {
    Siblings,  // Two attributes on one function.
    Override,  // Up to two on a method of a class, and on its override.
    Witness,   // Up to two on a requirement, and on its witness in a struct.
  };
  RelationSpace(const Theory& theory, Bounds bounds, Relation relation);

  // Whether all is well but for the relation.
  [[nodiscard]] Term partsAreLegal(const Theory& theory) const;
  [[nodiscard]] Checks checks(const Theory& theory) const;
  [[nodiscard]] ast::Case program(const Valuation& values) const;

 private:
  [[nodiscard]] std::vector<Sibling> setsOf(const Theory& theory, const Marks& marks) const;
  [[nodiscard]] static std::vector<ast::Attribute> writtenMarks(const Valuation& values,
                                                                const Marks& marks);

  Relation relation_;
  Marks base_;
  Marks derived_;
  Term apart_;  // The conformance is stated in an extension, away from the witness.
};

// Derivatives that are registered for a function on Float, Double and Int. A closure has the type
// that is due in one of the two theories, or another.
class DerivativeSpace : public FunctionSpace {
 public:
  enum class Count : std::uint8_t { One, Two };
  DerivativeSpace(const Theory& before, const Theory& after, Bounds bounds, Count count);

  [[nodiscard]] Terms wrtOf(const Theory& theory, std::size_t which) const;
  // Of one of them, as if it were the only one.
  [[nodiscard]] Checks ownChecks(const Theory& theory, std::size_t which) const;
  [[nodiscard]] Checks duplicateChecks(const Theory& theory) const;
  [[nodiscard]] ast::Case program(const Valuation& values) const;

 private:
  struct Closure {
    Term forward;
    Term fits;  // A position in `maps`; past them for a type that is never due.
    std::vector<LinearMap> maps;
    Term spelling;
  };
  [[nodiscard]] Closure chooseClosure(const std::array<const Theory*, 2>& theories,
                                      std::size_t which);
  [[nodiscard]] LinearMap mapOf(const Theory& theory, std::size_t which, Term forward) const;
  // The position of its type in the palette, or -1 for `self`.
  [[nodiscard]] Term typeOf(ast::Slot slot) const;
  [[nodiscard]] Term spell(const LinearMap& map) const;
  [[nodiscard]] ast::Type writtenClosure(const Valuation& values, const Closure& closure) const;

  Marks marks_;
  std::vector<Closure> closures_;
};

}  // namespace wrtcheck::spec

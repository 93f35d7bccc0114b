#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/signature/lookup.h"
#include "oracles/reference/undecidable.h"

namespace wrtcheck::reference {

// A generic signature, and the questions about types that depend on one. It takes canonical
// types. Any member may throw Undecidable.
class Environment {
 public:
  explicit Environment(const ast::Lookup& lookup);

  [[nodiscard]] const ast::Lookup& lookup() const { return *lookup_; }

  // Adds requirements that are written. Contradictory ones are undecidable.
  void assume(const std::vector<ast::Requirement>& requirements);
  // Adds a requirement that a type implies, unless it cannot hold.
  void infer(const ast::Requirement& requirement);
  // All that is known about the type parameters.
  [[nodiscard]] std::vector<ast::Requirement> facts() const;

  // The one spelling of all the types that are equal to `type` here.
  [[nodiscard]] ast::Type reduce(const ast::Type& type) const;
  [[nodiscard]] bool satisfies(const ast::Requirement& requirement) const;

  // These take reduced types.
  [[nodiscard]] bool conforms(const ast::Type& type, const ast::Type& constraint) const;
  [[nodiscard]] bool isDifferentiable(const ast::Type& type) const;
  // The class that a type parameter must inherit from.
  [[nodiscard]] std::optional<ast::Type> superclassBound(const ast::Type& parameter) const;

  // The environment of another declaration's written requirements, on the same budget.
  [[nodiscard]] Environment at(const ast::DeclRef& place) const;

 private:
  struct Bound {
    ast::Type parameter;
    ast::Type constraint;
  };
  struct Rewrite {
    ast::Type parameter;
    ast::Type replacement;
  };

  // Each of these is false on a contradiction.
  bool add(const ast::Requirement& requirement);
  bool addAll(const std::vector<ast::Requirement>& requirements);
  bool addConformance(const ast::Type& subject, const ast::Type& constraint);
  bool addBound(const ast::Type& parameter, const ast::Type& constraint);
  bool addSameType(const ast::Type& left, const ast::Type& right);
  bool addRewrite(const ast::Type& parameter, const ast::Type& replacement);

  [[nodiscard]] ast::Type reduceParameter(const ast::Type& parameter) const;
  [[nodiscard]] ast::Type concreteMember(const ast::Type& base, const std::string& name) const;
  [[nodiscard]] bool hasBound(const ast::Type& parameter, const ast::Type& constraint) const;
  [[nodiscard]] bool parameterConforms(const ast::Type& parameter,
                                       const ast::Type& constraint) const;
  void requireFullyKnown(const ast::Type& parameter) const;

  const ast::Lookup* lookup_;
  std::shared_ptr<Budget> budget_;
  std::vector<Bound> bounds_;  // Closed under refinement.
  std::vector<Rewrite> rewrites_;
};

}  // namespace wrtcheck::reference

#pragma once

#include <vector>

#include "model/signature/lookup.h"

namespace wrtcheck::spec {

// A generic parameter, or an associated type of one.
[[nodiscard]] bool isTypeParameter(const ast::Type& type);

// The requirements in force at some place: written, implied by signatures, and brought in by
// protocols. It only rewrites and collects; whether a bound amounts to a conformance is Z3's to
// say.
class GenericContext {
 public:
  GenericContext(const ast::Lookup& lookup, const ast::DeclRef& place,
                 const std::vector<ast::Requirement>& where = {});

  // Canonical `type` with each type parameter replaced by what it is required to equal.
  [[nodiscard]] ast::Type reduce(const ast::Type& type) const;
  // The protocols and classes that the reduced type parameter is constrained to.
  [[nodiscard]] std::vector<ast::Type> bounds(const ast::Type& parameter) const;
  // Written requirements that have become statements about concrete types. If one is false, the
  // context is contradictory.
  [[nodiscard]] const std::vector<ast::Requirement>& obligations() const { return obligations_; }

  // Associated types are followed this deep.
  static constexpr int maxMemberDepth = 3;
  [[nodiscard]] static int memberDepth(const ast::Type& type);

 private:
  void inferFromSignature(const ast::DeclRef& function);
  void inferFromWritten(const ast::Type& written, const ast::DeclRef& place);
  void inferFromType(const ast::Type& type);
  void add(const ast::Requirement& requirement);
  void addProtocolRequirements(const ast::Type& subject, const ast::DeclRef& protocol);
  void addConditions(const ast::Type& subject, const ast::Type& protocol);
  void equate(const ast::Type& left, const ast::Type& right);
  [[nodiscard]] ast::Type reduce(const ast::Type& type, int fuel) const;

  const ast::Lookup& lookup_;
  std::vector<ast::Requirement> conformances_;
  std::vector<ast::Requirement> rewrites_;  // From subject to constraint.
  std::vector<ast::Requirement> obligations_;
  // Those of `conformances_`, as far as the first so many rewrites take them.
  mutable std::vector<ast::Type> reducedSubjects_;
  mutable std::size_t rewritesApplied_ = 0;
};

}  // namespace wrtcheck::spec

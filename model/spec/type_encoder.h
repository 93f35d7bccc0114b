#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/spec/generic_context.h"
#include "model/spec/type_rules.h"

namespace wrtcheck::spec {

// Turns the types of one generic context into terms, by following their declarations. What it
// cannot see becomes a variable.
class TypeEncoder {
 public:
  // How the compiler sees type parameters here; see typeParameterFacts.
  enum class View : std::uint8_t { Attribute, Derivative, InContext };

  TypeEncoder(const Theory& theory, const ast::Lookup& lookup, const ast::DeclRef& place, View view,
              const std::vector<ast::Requirement>& where = {});

  [[nodiscard]] const Theory& theory() const { return theory_; }
  [[nodiscard]] const ast::Lookup& lookup() const { return lookup_; }

  // A type as written in `place`, canonical and reduced. All below take such types.
  [[nodiscard]] ast::Type resolve(const ast::Type& written) const;
  [[nodiscard]] ast::Type reduce(const ast::Type& canonical) const {
    return context_.reduce(canonical);
  }

  [[nodiscard]] TypeFacts facts(const ast::Type& type);
  // `constraint` is a protocol, a class or AnyObject.
  [[nodiscard]] Term conformsTo(const ast::Type& type, const ast::Type& constraint);
  [[nodiscard]] Term satisfies(const ast::Requirement& canonical);
  // No requirement contradicts another.
  [[nodiscard]] Term consistent();

  // Trees that are equal exactly when the types are. They are defined in type_spelling.cpp.
  [[nodiscard]] Term spelling(const ast::Type& type);
  [[nodiscard]] Term tangent(const ast::Type& type);
  [[nodiscard]] Term isOwnTangent(const ast::Type& type) { return spelling(type) == tangent(type); }

 private:
  // Counts the steps of a walk, which circular declarations would make endless.
  class Step {
   public:
    explicit Step(TypeEncoder& encoder);
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { --encoder_.depth_; }

   private:
    TypeEncoder& encoder_;
  };

  [[nodiscard]] std::vector<ConformanceClause> clauses(const ast::Type& type,
                                                       const ast::Type& constraint);
  [[nodiscard]] ConformanceClause libraryOwnClause(const ast::LibraryType& type,
                                                   const ast::Type& constraint);
  [[nodiscard]] Term refines(const ast::Type& bound, const ast::Type& constraint);
  [[nodiscard]] Term refinesAny(const std::vector<ast::Type>& bounds, const ast::Type& constraint);
  [[nodiscard]] Term memberConformsTo(const ast::Type& type, const ast::Type& constraint);
  [[nodiscard]] std::vector<TypeFacts> tangentIngredients(const ast::Type& type);
  [[nodiscard]] Term nominalTangent(const ast::Type& type);
  [[nodiscard]] Term synthesizesSelf(const ast::Type& type);
  // The name of a variable for one question about a type that cannot be seen.
  [[nodiscard]] static std::string unseen(const ast::Type& type, std::string_view question);

  const Theory& theory_;
  const ast::Lookup& lookup_;
  ast::DeclRef place_;
  View view_;
  GenericContext context_;
  int depth_ = 0;
  int steps_ = 0;
};

// `X.TangentVector`, and `Array<X>.DifferentiableView`'s X.
[[nodiscard]] ast::Type tangentMember(const ast::Type& base);
[[nodiscard]] std::optional<ast::Type> viewedElement(const ast::Type& type);

}  // namespace wrtcheck::spec

#pragma once

#include <string>
#include <vector>

#include "model/spec/theory.h"

// What each way of forming a type makes of its parts.
// Source: TypeBase::getAutoDiffTangentSpace and conformsToDifferentiable.
namespace wrtcheck::spec {

struct TypeFacts {
  Term conforms;      // Passes a full check of its conformance to Differentiable.
  Term namesTangent;  // Looking up its `TangentVector` gives a type. Only quirks make this looser.
  Term tuple;
  Term leaves;        // How many SIL values it explodes into.
  Term emptyTangent;  // Its tangent is `()`.

  [[nodiscard]] Term hasTangent() const { return tuple || namesTangent; }
};

// Facts of which nothing is known: variables whose names start with `prefix`.
[[nodiscard]] TypeFacts freeFacts(const Logic& logic, const std::string& prefix);
[[nodiscard]] TypeFacts ite(Term condition, const TypeFacts& then, const TypeFacts& otherwise);

// Holds for every type under the intended rules; `prove` shows that by induction.
[[nodiscard]] Term invariant(const TypeFacts& type);

// A function, existential, metatype or pack.
[[nodiscard]] TypeFacts structuralFacts(const Theory& theory);

[[nodiscard]] TypeFacts tupleFacts(const Theory& theory, const std::vector<TypeFacts>& elements);

// One clause by which a nominal type may conform to some protocol.
struct ConformanceClause {
  Term names;      // It names that protocol, or one that refines it, or a class that conforms.
  Term satisfied;  // The generic arguments meet its conditions.
};
[[nodiscard]] Term conformsByAny(const Theory& theory,
                                 const std::vector<ConformanceClause>& clauses);

// `spelledWith` are the types whose tangents appear in this one's, as X does in that of [X].
[[nodiscard]] TypeFacts nominalFacts(const Theory& theory,
                                     const std::vector<ConformanceClause>& differentiable,
                                     const std::vector<TypeFacts>& spelledWith);

// A generic parameter or one of its associated types. For `@differentiable` on a declaration and
// for `@derivative`, the compiler looks at it outside its generic environment.
[[nodiscard]] TypeFacts typeParameterFacts(const Theory& theory, Term boundToDifferentiable,
                                           Term inAttribute, Term inDerivative);

// The standard library's own conformance of `type` to `protocol`, both being ast::Library values.
// `argumentsConform` is about the same protocol. Only for those that `isTabulated`.
[[nodiscard]] ConformanceClause libraryClause(Term type, Term protocol, Term argumentsConform,
                                              Term scalarIsOwnTangent);
[[nodiscard]] bool isTabulated(ast::Library protocol);
[[nodiscard]] Term libraryRefines(Term protocol, Term base);

}  // namespace wrtcheck::spec

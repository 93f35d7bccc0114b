#include "model/spec/type_rules.h"

namespace wrtcheck::spec {
namespace {

using enum ast::Library;

TypeFacts singleValue(const Theory& theory, Term conforms, Term namesTangent) {
  const Logic& logic = theory.logic;
  return {conforms, namesTangent, logic.truth(false), logic.number(1), logic.truth(false)};
}

Term between(Term library, ast::Library first, ast::Library last) {
  return library > static_cast<int>(first) - 1 && library <= static_cast<int>(last);
}

}  // namespace

TypeFacts freeFacts(const Logic& logic, const std::string& prefix) {
  return {logic.boolean(prefix + "Differentiable"), logic.boolean(prefix + "namesTangent"),
          logic.boolean(prefix + "tuple"), logic.integer(prefix + "leaves"),
          logic.boolean(prefix + "emptyTangent")};
}

TypeFacts ite(Term condition, const TypeFacts& then, const TypeFacts& otherwise) {
  const auto either = [&](Term TypeFacts::*fact) {
    return ite(condition, then.*fact, otherwise.*fact);
  };
  return {either(&TypeFacts::conforms), either(&TypeFacts::namesTangent), either(&TypeFacts::tuple),
          either(&TypeFacts::leaves), either(&TypeFacts::emptyTangent)};
}

Term invariant(const TypeFacts& type) {
  return type.conforms == type.namesTangent && type.leaves > -1 &&
         ite(type.tuple, !type.conforms, type.leaves == 1 && !type.emptyTangent);
}

TypeFacts structuralFacts(const Theory& theory) {
  return singleValue(theory, theory.logic.truth(false), theory.logic.truth(false));
}

TypeFacts tupleFacts(const Theory& theory, const std::vector<TypeFacts>& elements) {
  const Logic& logic = theory.logic;
  Terms leaves;
  Terms survivors;
  Terms empty;
  for (const TypeFacts& element : elements) {
    leaves.push_back(element.leaves);
    survivors.push_back(element.hasTangent());
    empty.push_back(element.emptyTangent);
  }
  // A single survivor is unwrapped, so it passes an empty tangent on.
  const Term count = logic.count(survivors);
  return {logic.truth(false), logic.truth(false), logic.truth(true), logic.sum(leaves),
          count == 0 || (count == 1 && logic.any(empty))};
}

Term conformsByAny(const Theory& theory, const std::vector<ConformanceClause>& clauses) {
  Terms ways;
  for (const ConformanceClause& clause : clauses) ways.push_back(clause.names && clause.satisfied);
  return theory.logic.any(ways);
}

TypeFacts nominalFacts(const Theory& theory, const std::vector<ConformanceClause>& differentiable,
                       const std::vector<TypeFacts>& spelledWith) {
  const Logic& logic = theory.logic;
  Terms named;
  for (const ConformanceClause& clause : differentiable) named.push_back(clause.names);
  Terms spelled;
  Terms spelledThroughHole;
  for (const TypeFacts& part : spelledWith) {
    spelled.push_back(part.namesTangent);
    spelledThroughHole.push_back(part.namesTangent && !part.conforms);
  }
  const Term conforms = conformsByAny(theory, differentiable);
  const Term unchecked = theory.has(Quirk::ConditionalHole) || logic.any(spelledThroughHole);
  return singleValue(theory, conforms,
                     conforms || (unchecked && logic.any(named) && logic.all(spelled)));
}

TypeFacts typeParameterFacts(const Theory& theory, Term boundToDifferentiable, Term inAttribute,
                             Term inDerivative) {
  const Term unchecked = (inAttribute && theory.has(Quirk::GenericHole)) ||
                         (inDerivative && theory.has(Quirk::DerivativeGenericHole));
  return singleValue(theory, boundToDifferentiable, boundToDifferentiable || unchecked);
}

bool isTabulated(ast::Library protocol) {
  return protocol == Differentiable || protocol == AdditiveArithmetic || protocol == AnyObject ||
         protocol == Equatable || protocol == Hashable || protocol == Numeric ||
         protocol == BinaryInteger || protocol == FloatingPoint ||
         protocol == BinaryFloatingPoint || protocol == Collection || protocol == Sequence ||
         protocol == SIMDScalar;
}

ConformanceClause libraryClause(Term type, Term protocol, Term argumentsConform,
                                Term scalarIsOwnTangent) {
  const Term real = between(type, Float, Float80);
  const Term integer = between(type, Int, UInt64);
  const Term simd = between(type, SIMD2, SIMD64);
  const Term wrapper = type.is(Array, Optional);
  const Term container =
      wrapper || type.is(Dictionary, ArraySlice, ContiguousArray, Range, ClosedRange, Result);
  const Term sequence = type.is(String, Substring, Array, Dictionary, Set, ArraySlice,
                                ContiguousArray, Range, ClosedRange);
  const Term comparable = !type.is(Any, AnyDifferentiable);
  const Term names =
      (protocol.is(Differentiable) &&
       (real || simd || wrapper || type.is(AnyDifferentiable, AnyDerivative))) ||
      (protocol.is(AdditiveArithmetic) && (real || integer || simd || type.is(AnyDerivative))) ||
      (protocol.is(AnyObject) && type.is(KeyPath, WritableKeyPath)) ||
      (protocol.is(Equatable) && comparable) ||
      (protocol.is(Hashable) && comparable && !type.is(AnyDerivative)) ||
      (protocol.is(Numeric) && (real || integer)) ||
      (protocol.is(SIMDScalar) && (real || integer) && !type.is(Float80)) ||
      (protocol.is(BinaryInteger) && integer) ||
      (protocol.is(FloatingPoint, BinaryFloatingPoint) && real) ||
      (protocol.is(Sequence, Collection) && sequence);
  const Term conditional = container && protocol.is(Differentiable, Equatable, Hashable);
  return {names,
          implies(conditional, argumentsConform) &&
              implies(simd && protocol.is(Differentiable, AdditiveArithmetic), scalarIsOwnTangent)};
}

Term libraryRefines(Term protocol, Term base) {
  const Term floating = protocol.is(FloatingPoint, BinaryFloatingPoint);
  const Term signedNumeric = floating || protocol.is(SignedNumeric);
  const Term numeric = signedNumeric || protocol.is(Numeric, BinaryInteger);
  const Term ordered = floating || protocol.is(BinaryInteger);
  return protocol == base || (base.is(FloatingPoint) && floating) ||
         (base.is(SignedNumeric) && signedNumeric) ||
         (base.is(Numeric, AdditiveArithmetic, ExpressibleByIntegerLiteral) && numeric) ||
         (base.is(Hashable, Comparable) && ordered) ||
         (base.is(Equatable) &&
          (numeric || protocol.is(AdditiveArithmetic, Hashable, Comparable))) ||
         (base.is(ExpressibleByFloatLiteral) && protocol.is(BinaryFloatingPoint)) ||
         (base.is(CustomStringConvertible) && protocol.is(BinaryInteger)) ||
         (base.is(Encodable, Decodable) && protocol.is(Codable)) ||
         (base.is(Sendable) && protocol.is(Error)) ||
         (base.is(Sequence, Collection) && protocol.is(Collection, RandomAccessCollection));
}

}  // namespace wrtcheck::spec

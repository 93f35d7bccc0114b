#include "model/spec/encodings.h"

#include <fmt/format.h>

#include "model/spec/encoded_type.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {
namespace {

// Which pairs of types a theorem is about.
using PairFilter = Term (*)(const Logic&, const EncodedType&, const EncodedType&);

struct EncodingTheorem {
  std::string_view name;
  std::string_view statement;
  Encoding (*encode)(const Logic&, const EncodedType&);
  PairFilter among;
  bool knownFalse;
};

Term anyNoDerivative(const Logic& logic, const EncodedType& type) {
  Terms each;
  for (const auto& parameter : type.parameters) each.push_back(parameter.noDerivative);
  return logic.any(each);
}

Term anyPair(const Logic& logic, const EncodedType&, const EncodedType&) {
  return logic.truth(true);
}

Term pairOf2019(const Logic& logic, const EncodedType& a, const EncodedType& b) {
  return a.existedIn2019(logic) && b.existedIn2019(logic);
}

Term thinPair(const Logic& logic, const EncodedType& a, const EncodedType& b) {
  return pairOf2019(logic, a, b) && a.convention.is(EncodedType::Convention::Thin) &&
         a.kind.is(EncodedType::Kind::Reverse) && b.kind.is(EncodedType::Kind::None);
}

Term noDerivativePair(const Logic& logic, const EncodedType& a, const EncodedType& b) {
  return pairOf2019(logic, a, b) && a.kind.is(EncodedType::Kind::Reverse) && a.kind == b.kind &&
         anyNoDerivative(logic, a);
}

Term otherPair(const Logic& logic, const EncodedType& a, const EncodedType& b) {
  const auto spellable = [&](const EncodedType& type) {
    return !anyNoDerivative(logic, type) && (type.kind.is(EncodedType::Kind::None) ||
                                             type.convention.is(EncodedType::Convention::Swift));
  };
  return pairOf2019(logic, a, b) && spellable(a) && spellable(b);
}

constexpr EncodingTheorem encodingTheorems[] = {
    {"mangling-2019-thin",
     "In the mangling of 2019, `@differentiable` changes the symbol of a thin function type.",
     mangling2019, thinPair, true},
    {"mangling-2019-no-derivative",
     "In the mangling of 2019, `@noDerivative` changes the symbol of a function type.",
     mangling2019, noDerivativePair, true},
    {"mangling-2019-otherwise-distinct",
     "In the mangling of 2019, only `@noDerivative` and `@differentiable` with a convention "
     "collide.",
     mangling2019, otherPair, false},
    {"mangling-distinct",
     "Function types that differ in convention, differentiability, effects, isolation or parameter "
     "flags have distinct symbols today.",
     manglingToday, anyPair, false},
    {"metadata-distinct", "Those function types have distinct metadata today.", metadataToday,
     anyPair, false}};

// The plainest two that collide, as aliases.
Refuted plainestCollision(const Logic& logic, Solver& solver, const EncodingTheorem& theorem,
                          const EncodedType& a, const EncodedType& b, Term collide) {
  Terms departures;
  for (const EncodedType* type : {&a, &b}) {
    for (const Term flag : type->flags()) departures.push_back(flag);
    for (const Term number : type->numbers()) departures.push_back(number != 0);
  }
  const std::optional<Valuation> values = solver.minimize(departures, {collide});
  if (!values) throw SolverGaveUp("a collision was found and then lost");
  const std::string source = fmt::format(
      "import _Differentiation\ntypealias A = {}\ntypealias B = {}\n",
      syntax::print(ast::Type(a.written(*values))), syntax::print(ast::Type(b.written(*values))));
  if (theorem.encode == metadataToday) return {syntax::parse(source), "both have one record"};
  return {syntax::parse(source), fmt::format("both are {} before substitutions",
                                             spelled(theorem.encode(logic, a), *values))};
}

TheoremResult proveEncoding(const EncodingTheorem& theorem, const ProofOptions& options) {
  TheoremResult result{std::string(theorem.name), std::string(theorem.statement),
                       theorem.knownFalse, Proved{}};
  const Logic logic;
  const EncodedType a(logic, "a", options.parameters);
  const EncodedType b(logic, "b", options.parameters);
  Solver solver(logic);
  solver.add(a.valid(logic) && b.valid(logic) && theorem.among(logic, a, b));
  solver.add(!(allEqual(logic, a.flags(), b.flags()) && allEqual(logic, a.numbers(), b.numbers())));
  const Term collide = sameSequence(logic, theorem.encode(logic, a), theorem.encode(logic, b));
  if (options.scripts) result.script = solver.script({collide});
  try {
    if (!solver.solve({})) {
      result.outcome = Unsettled{"no two types meet its premises"};
    } else if (solver.solve({collide})) {
      result.outcome = plainestCollision(logic, solver, theorem, a, b, collide);
    }
  } catch (const SolverGaveUp& failure) {
    result.outcome = Unsettled{failure.what()};
  }
  return result;
}

}  // namespace

std::vector<TheoremResult> proveEncodings(const ProofOptions& options) {
  std::vector<TheoremResult> results;
  for (const EncodingTheorem& theorem : encodingTheorems) {
    results.push_back(proveEncoding(theorem, options));
  }
  return results;
}

}  // namespace wrtcheck::spec

#include "model/spec/dialect_difference.h"

#include <algorithm>

#include "model/spec/declaration_rules.h"
#include "model/spec/differentiation.h"
#include "model/spec/rulebook.h"

namespace wrtcheck::spec {
namespace {

using DifferenceKind = DialectDifference::Kind;

Terms adviceOn(const Rulebook& book, const DeclarationSpace& space, const Ruling& ruling) {
  return suggestedSet(book.theory, ruling.signature, space.attribute().wrt, ruling.checks);
}
Terms adviceOn(const Rulebook&, const FunctionTypeSpace&, const Ruling&) { return {}; }

template <class Domain>
void collectDifferences(const Rulebook& from, const Rulebook& to, unsigned parameters,
                        std::vector<DialectDifference>& found) {
  const Logic& logic = from.theory.logic;
  const Domain space(from.theory, {.parameters = parameters}, Space::Types::Palette);
  const Ruling before = from.judge(space);
  const Ruling after = to.judge(space);
  const Term errorBefore = firstBrokenRule(logic, before.checks);
  const Term errorAfter = firstBrokenRule(logic, after.checks);
  const Term bothLegal = before.legal && after.legal;
  const Term bothIllegal = !before.legal && !after.legal;
  const Term sameWrt = sameSet(logic, before.wrt, after.wrt);
  const Term sameResults = sameSet(logic, resultInputs(from.theory, before.signature, before.wrt),
                                   resultInputs(to.theory, after.signature, after.wrt));
  const Term sameAdvice = sameSet(logic, adviceOn(from, space, before), adviceOn(to, space, after));
  const std::vector<std::pair<DifferenceKind, Term>> ways{
      {DifferenceKind::BecomesIllegal, before.legal && !after.legal},
      {DifferenceKind::OtherWrtSet, bothLegal && !sameWrt},
      {DifferenceKind::OtherResults, bothLegal && sameWrt && !sameResults},
      {DifferenceKind::BecomesLegal, !before.legal && after.legal},
      {DifferenceKind::OtherError, bothIllegal && errorBefore != errorAfter},
      {DifferenceKind::OtherAdvice, bothIllegal && errorBefore == errorAfter && !sameAdvice},
  };
  Solver solver(logic);
  solver.add(space.valid());
  for (const auto& [kind, differs] : ways) {
    Terms wanted{differs};
    while (const std::optional<Valuation> solution = solver.minimize(space.departures(), wanted)) {
      found.push_back({kind, space.program(*solution)});
      wanted.push_back(errorBefore != solution->value(errorBefore) ||
                       errorAfter != solution->value(errorAfter));
    }
  }
}

}  // namespace

std::vector<DialectDifference> compareDialects(ast::Dialect from, ast::Dialect to,
                                               unsigned parameters) {
  Logic logic;
  const Rulebook before{{logic, {from}}};
  const Rulebook after{{logic, {to}}};
  std::vector<DialectDifference> found;
  collectDifferences<DeclarationSpace>(before, after, parameters, found);
  collectDifferences<FunctionTypeSpace>(before, after, parameters, found);
  std::stable_sort(found.begin(), found.end(),
                   [](const DialectDifference& left, const DialectDifference& right) {
                     return left.kind < right.kind;
                   });
  return found;
}

}  // namespace wrtcheck::spec

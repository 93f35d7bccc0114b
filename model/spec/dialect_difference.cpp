#include "model/spec/dialect_difference.h"

#include <algorithm>

#include "model/spec/catalogue.h"
#include "model/spec/relation_space.h"
#include "model/spec/rulebook.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {
namespace {

using DifferenceKind = DialectDifference::Kind;

// What one language makes of the programs of a scope.
struct Reading {
  Checks checks;
  Terms premises{};
  Terms wrt{};
  Terms results{};
  Terms advice{};
};

Reading readingOf(const Theory& theory, const Ruling& ruling) {
  return {ruling.checks, {}, ruling.wrt, resultInputs(theory, ruling.signature, ruling.wrt)};
}

// The ast::Rule of its first error, -1 if it has none, and nothing if that is undecided.
std::optional<int> firstErrorOf(const ast::Verdict& verdict) {
  for (const ast::Outcome& outcome : verdict.outcomes) {
    if (const auto* illegal = std::get_if<ast::Illegal>(&outcome))
      return static_cast<int>(illegal->violations.front().rule);
  }
  return legality(verdict) == ast::Legality::Legal ? std::optional(-1) : std::nullopt;
}

class Comparer {
 public:
  Comparer(const Language& from, const Language& to, unsigned parameters)
      : before_{logic_, from}, after_{logic_, to}, bounds_{parameters} {}

  DialectComparison compare() && {
    const DeclarationSpace declarations(before_, bounds_, Space::Types::Palette);
    search(Scope::Attribute, declarations, [&](const Theory& theory) {
      const Ruling ruling =
          Rulebook{theory}.judge(declarations.declaration(), declarations.attribute());
      Reading reading = readingOf(theory, ruling);
      reading.premises = {!declarations.repeated()};
      reading.advice =
          suggestedSet(theory, ruling.signature, declarations.attribute().wrt, ruling.checks);
      return reading;
    });
    const FunctionTypeSpace types(before_, bounds_, Space::Types::Palette);
    search(Scope::FunctionType, types,
           [&](const Theory& theory) { return readingOf(theory, Rulebook{theory}.judge(types)); });
    searchRelation(Scope::TwoAttributes, RelationSpace::Relation::Siblings);
    searchRelation(Scope::Override, RelationSpace::Relation::Override);
    searchRelation(Scope::Witness, RelationSpace::Relation::Witness);
    searchDerivatives();

    std::ranges::stable_sort(found_, {}, &DialectDifference::kind);
    DialectComparison comparison{bounds_.parameters, bounds_.results, std::move(found_)};
    if (const auto rule = after_.language.omitted; rule && !searched_.contains(*rule))
      comparison.beyondScopes = syntax::parse(exampleSource(*rule));
    return comparison;
  }

 private:
  void searchRelation(Scope scope, RelationSpace::Relation relation) {
    const RelationSpace space(before_, bounds_, relation);
    search(scope, space, [&](const Theory& theory) {
      return Reading{space.checks(theory), {space.partsAreLegal(theory)}};
    });
  }

  void searchDerivatives() {
    const DerivativeSpace one(before_, after_, bounds_, DerivativeSpace::Count::One);
    search(Scope::Derivative, one, [&](const Theory& theory) {
      const Terms wrt = one.wrtOf(theory, 0);
      return Reading{one.ownChecks(theory, 0),
                     {},
                     wrt,
                     resultInputs(theory, one.declaration().signature, wrt)};
    });
    const DerivativeSpace two(before_, after_, bounds_, DerivativeSpace::Count::Two);
    search(Scope::TwoDerivatives, two, [&](const Theory& theory) {
      return Reading{two.duplicateChecks(theory),
                     {!anyFails(logic_, two.ownChecks(theory, 0)),
                      !anyFails(logic_, two.ownChecks(theory, 1))}};
    });
  }

  template <class Domain, class Read>
  void search(Scope scope, const Domain& space, const Read& read) {
    const Reading before = read(before_);
    const Reading after = read(after_);
    for (const Check& check : before.checks) searched_.insert(check.violation.rule);
    const Term errorBefore = firstBrokenRule(logic_, before.checks);
    const Term errorAfter = firstBrokenRule(logic_, after.checks);
    const Term wasLegal = !anyFails(logic_, before.checks);
    const Term isLegal = !anyFails(logic_, after.checks);
    const Term sameWrt = sameSet(logic_, before.wrt, after.wrt);
    const std::vector<std::pair<DifferenceKind, Term>> ways{
        {DifferenceKind::BecomesIllegal, wasLegal && !isLegal},
        {DifferenceKind::OtherWrtSet, wasLegal && isLegal && !sameWrt},
        {DifferenceKind::OtherResults,
         wasLegal && isLegal && sameWrt && !sameSet(logic_, before.results, after.results)},
        {DifferenceKind::BecomesLegal, !wasLegal && isLegal},
        {DifferenceKind::OtherError, !wasLegal && !isLegal && errorBefore != errorAfter},
        {DifferenceKind::OtherAdvice,
         !wasLegal && errorBefore == errorAfter && !sameSet(logic_, before.advice, after.advice)},
    };
    Solver solver(logic_);
    solver.add(space.valid() && logic_.all(before.premises) && logic_.all(after.premises));
    if (!solver.solve({wasLegal})) throw SolverGaveUp("a scope has no legal program");
    for (const auto& [kind, differs] : ways) {
      Terms wanted{differs};
      while (const auto solution = solver.minimize(space.departures(), wanted)) {
        found_.push_back({kind, scope, space.program(*solution)});
        confirm(before_.language, solution->value(errorBefore));
        confirm(after_.language, solution->value(errorAfter));
        wanted.push_back(errorBefore != solution->value(errorBefore) ||
                         errorAfter != solution->value(errorAfter));
      }
    }
  }

  void confirm(const Language& language, int firstError) {
    const ast::Case& program = found_.back().program;
    const std::optional<int> judged = firstErrorOf(model_.judge(ast::Subject(program), language));
    if (judged && judged != firstError)
      throw SolverGaveUp("the model judges this program otherwise than it was solved:\n" +
                         syntax::print(program));
  }

  Logic logic_;
  Theory before_;
  Theory after_;
  Bounds bounds_;
  Model model_;
  std::vector<DialectDifference> found_;
  std::set<ast::Rule> searched_;
};

}  // namespace

DialectComparison compareDialects(const Language& from, const Language& to, unsigned parameters) {
  return Comparer(from, to, parameters).compare();
}

}  // namespace wrtcheck::spec

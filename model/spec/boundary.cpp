#include "model/spec/boundary.h"

#include <random>
#include <set>
#include <utility>

#include "model/spec/rulebook.h"

namespace wrtcheck::spec {
namespace {

template <class SomeSpace>
class BoundarySearch {
 public:
  BoundarySearch(const Rulebook& book, std::mt19937_64& random)
      : logic_(book.theory.logic),
        space_(book.theory, {}, Space::Types::Palette),
        ruling_(book.judge(space_)),
        solver_(logic_),
        random_(random) {
    solver_.add(space_.valid());
    for (const Check& check : ruling_.checks) rules_.insert(check.violation.rule);
  }

  void run(unsigned perRule, std::vector<Boundary>& found) {
    Terms broken;
    for (const ast::Rule rule : rules_) broken.push_back(breaks(logic_, ruling_.checks, rule));
    const Term brokenCount = logic_.count(broken);
    for (const ast::Rule rule : rules_) {
      Terms wanted{firstBrokenRule(logic_, ruling_.checks).is(rule)};
      const std::optional<Valuation> purest = solver_.minimize(brokenCount, wanted);
      if (!purest) continue;
      wanted.push_back(brokenCount <= purest->value(brokenCount));
      for (unsigned i = 0; i < perRule; ++i) {
        const std::optional<Valuation> breaking = randomSolution(wanted);
        if (!breaking) break;
        const Term changes = distanceFrom(*breaking);
        if (const auto neighbour = solver_.minimize(changes, {ruling_.legal})) {
          found.push_back({rule, space_.program(*breaking), space_.program(*neighbour)});
        }
        wanted.push_back(changes > 0);
      }
    }
  }

 private:
  // Left alone, Z3 gives much the same solution each time, so some choices are drawn for it. They
  // are only wishes: those that cannot be granted are dropped.
  std::optional<Valuation> randomSolution(const Terms& wanted) {
    constexpr std::size_t wishes = 8;
    Terms assumptions = wanted;
    std::optional<Valuation> solution = solver_.solve(assumptions);
    for (std::size_t i = 0; solution && i < wishes; ++i) {
      const Space::Choice& choice = space_.choices()[random_() % space_.choices().size()];
      assumptions.push_back(choice.value == static_cast<int>(random_() % choice.options));
      if (auto granted = solver_.solve(assumptions)) {
        solution = std::move(granted);
      } else {
        assumptions.pop_back();
      }
    }
    return solution;
  }

  [[nodiscard]] Term distanceFrom(const Valuation& values) const {
    Terms differences;
    for (const Space::Choice& choice : space_.choices())
      differences.push_back(choice.value != values.value(choice.value));
    return logic_.count(differences);
  }

  Logic& logic_;
  SomeSpace space_;
  Ruling ruling_;
  Solver solver_;
  std::mt19937_64& random_;
  std::set<ast::Rule> rules_;
};

}  // namespace

std::vector<Boundary> findBoundaries(std::uint64_t seed, unsigned perRule) {
  Logic logic;
  const Rulebook book{{logic, {}}};
  std::mt19937_64 random(seed);
  std::vector<Boundary> found;
  BoundarySearch<DeclarationSpace>(book, random).run(perRule, found);
  BoundarySearch<FunctionTypeSpace>(book, random).run(perRule, found);
  return found;
}

}  // namespace wrtcheck::spec

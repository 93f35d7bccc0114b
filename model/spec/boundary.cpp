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
    for (const ast::Rule rule : rules_) {
      Terms wanted{firstBrokenRule(logic_, ruling_.checks).is(rule)};
      const std::optional<Valuation> purest = solver_.minimize(broken, wanted);
      if (!purest) continue;
      wanted.push_back(logic_.atMost(broken, purest->value(logic_.count(broken))));
      for (unsigned i = 0; i < perRule; ++i) {
        const std::optional<Valuation> breaking = solver_.solveWishing(wanted, randomProgram());
        if (!breaking) break;
        const Terms changes = changesFrom(*breaking);
        if (const auto neighbour = solver_.minimize(changes, {ruling_.legal})) {
          found.push_back({rule, space_.program(*breaking), space_.program(*neighbour)});
        }
        wanted.push_back(logic_.any(changes));
      }
    }
  }

 private:
  // Left alone, Z3 gives much the same solution each time, so it starts from a random program.
  Terms randomProgram() {
    Terms wishes;
    for (const Space::Choice& choice : space_.choices()) {
      const bool plain = random_() % 2 == 0;
      const std::size_t drawn = random_() % choice.size();
      for (std::size_t i = 0; i < choice.size(); ++i)
        wishes.push_back(!plain && i == drawn ? choice[i] : !choice[i]);
    }
    return wishes;
  }

  [[nodiscard]] Terms changesFrom(const Valuation& values) const {
    Terms changes;
    for (const Space::Choice& choice : space_.choices()) {
      Terms flipped;
      for (const Term& option : choice) flipped.push_back(values.holds(option) ? !option : option);
      changes.push_back(logic_.any(flipped));
    }
    return changes;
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

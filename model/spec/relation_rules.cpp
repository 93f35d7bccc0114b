#include "model/spec/relation_rules.h"

namespace wrtcheck::spec {
namespace {

using ast::Rule;
using enum ast::Diagnostic;

Term isSubset(const Logic& logic, const Terms& small, const Terms& large) {
  if (small.size() != large.size()) return logic.truth(false);
  Terms each;
  for (std::size_t i = 0; i < small.size(); ++i) each.push_back(implies(small[i], large[i]));
  return logic.all(each);
}

template <class Test>
Term anySet(const Logic& logic, const std::vector<Sibling>& sets, Test test) {
  Terms each;
  for (const Sibling& set : sets) each.push_back(test(set));
  return logic.any(each);
}

}  // namespace

// Source: hasOverridingDifferentiableAttribute in lib/Sema/TypeCheckDeclOverride.cpp. An attribute
// with an error of its own is given the benefit of the doubt.
Checks overrideChecks(const Theory& theory, const std::vector<Sibling>& inherited,
                      const std::vector<Sibling>& own) {
  Checks checks;
  for (const Sibling& wanted : inherited) {
    const Term covered = anySet(theory.logic, own, [&](const Sibling& set) {
      return !set.legal || isSubset(theory.logic, wanted.wrt, set.wrt);
    });
    checks.push_back({{Rule::ClassOverride, overriding_decl_missing_differentiable_attr},
                      wanted.legal && !covered});
  }
  return inForce(theory, std::move(checks));
}

// Source: matchWitnessDifferentiableAttr in lib/Sema/TypeCheckProtocol.cpp.
WitnessRuling matchWitness(const Theory& theory, const std::vector<Sibling>& required,
                           const std::vector<Sibling>& own, const std::vector<Sibling>& counting,
                           Term mayAdd) {
  const Logic& logic = theory.logic;
  Terms unmet;
  std::vector<Sibling> added;
  for (const Sibling& wanted : required) {
    const auto isSame = [&](const Sibling& set) {
      return set.legal && sameSet(logic, wanted.wrt, set.wrt);
    };
    const Term exact = anySet(logic, counting, isSame);
    const Term covered = anySet(logic, counting, [&](const Sibling& set) {
      return set.legal && isSubset(logic, wanted.wrt, set.wrt);
    });
    unmet.push_back(wanted.legal && !exact && (anySet(logic, own, isSame) || !(covered || mayAdd)));
    added.push_back({wanted.legal && !exact, wanted.wrt});
  }
  return {inForce(theory, {{{Rule::WitnessMatch, type_does_not_conform}, logic.any(unmet)}}),
          std::move(added)};
}

}  // namespace wrtcheck::spec

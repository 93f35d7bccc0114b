#include "oracles/reference/inheritance_check.h"

#include <algorithm>

#include "oracles/reference/declaration.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/member_matching.h"

namespace wrtcheck::reference {
namespace {

using WrtSet = std::vector<ast::Slot>;

std::vector<WrtSet> legalSets(const std::vector<CheckedAttribute>& attributes) {
  std::vector<WrtSet> sets;
  for (const CheckedAttribute& checked : attributes) {
    if (const auto* undecided = std::get_if<ast::Undecided>(checked.outcome)) {
      throw Undecidable(undecided->reason);
    }
    if (const auto* legal = std::get_if<ast::Legal>(checked.outcome)) {
      sets.push_back(legal->functions.front().wrt);
    }
  }
  return sets;
}

bool isCovered(const WrtSet& wanted, const std::vector<WrtSet>& offered) {
  return std::any_of(offered.begin(), offered.end(), [&](const WrtSet& set) {
    return std::all_of(wanted.begin(), wanted.end(),
                       [&](ast::Slot slot) { return includes(set, slot); });
  });
}

// Whether an attribute failed for a reason other than its spelling, which would
// have kept it off the declaration.
bool failedTypeChecking(const CheckedAttribute& checked) {
  const auto* illegal = std::get_if<ast::Illegal>(checked.outcome);
  return illegal != nullptr && illegal->violations.front().rule > ast::Rule::AttrKind;
}

// Whether the `where` clause of the witness's attribute holds wherever the conformance does.
bool appliesToConformance(const ast::Lookup& lookup, const ast::DeclRef& conformance,
                          const ast::DeclRef& witness,
                          const ast::DifferentiableAttribute& attribute) {
  if (attribute.where.empty()) return true;
  if (!inSameType(lookup, conformance.child(witness.decl()), witness)) {
    throw Undecidable("the witness is inherited, and its attribute has a 'where' clause");
  }
  Environment environment = environmentOf(lookup, witness);
  environment.assume(lookup.requirements(conformance));
  const std::vector<ast::Requirement> clause = lookup.canonical(attribute.where, witness);
  return std::all_of(clause.begin(), clause.end(),
                     [&](const ast::Requirement& each) { return environment.satisfies(each); });
}

}  // namespace

// Source: hasOverridingDifferentiableAttribute.
ast::Outcome checkOverride(const ast::Lookup& lookup, const ast::DeclRef& place,
                           const ast::OverrideSite& site, const AttributesOf& attributesOf) {
  std::vector<std::uint32_t> bases = findOverridden(lookup, place, site);
  std::erase_if(bases, [&](std::uint32_t base) {
    return attributesOf(site.candidates[base].decl()).empty();
  });
  if (bases.empty()) return ast::Legal{};
  const std::vector<CheckedAttribute> own = attributesOf(place.decl());
  // An attribute whose set is not known gets the benefit of the doubt.
  if (std::any_of(own.begin(), own.end(), failedTypeChecking)) return ast::Legal{.related = bases};
  const std::vector<WrtSet> offered = legalSets(own);
  ast::Illegal illegal{.violations = {}, .related = bases};
  for (const std::uint32_t base : bases) {
    for (const WrtSet& wanted : legalSets(attributesOf(site.candidates[base].decl()))) {
      if (isCovered(wanted, offered)) continue;
      illegal.violations.push_back(
          {ast::Rule::ClassOverride, ast::Diagnostic::overriding_decl_missing_differentiable_attr});
    }
  }
  if (illegal.violations.empty()) return ast::Legal{.related = bases};
  return illegal;
}

// Source: matchWitnessDifferentiableAttr.
ast::Outcome checkWitness(const ast::Lookup& lookup, const ast::DeclRef& place,
                          const ast::WitnessSite& site, const AttributesOf& attributesOf,
                          ast::Dialect dialect) {
  if (!ownsConformance(lookup, place, site)) return ast::Legal{};
  const std::uint32_t chosen = findWitness(lookup, place, site);
  ast::Legal added{.related = {chosen}};
  // The attributes of a property or subscript move to its accessors, which are not matched.
  if (isStorage(site.requirement.decl())) return added;
  const ast::DeclRef& witness = site.candidates[chosen];
  std::vector<CheckedAttribute> own = attributesOf(witness.decl());
  const std::vector<WrtSet> written = legalSets(own);
  std::erase_if(own, [&](const CheckedAttribute& checked) {
    return std::holds_alternative<ast::Legal>(*checked.outcome) &&
           !appliesToConformance(lookup, place, witness, *checked.attribute);
  });
  const std::vector<WrtSet> offered = legalSets(own);
  const bool mayAddSilently =
      witness.owner() == &place.decl() && formalAccess(witness) < ast::Access::Public;

  for (const WrtSet& wanted : legalSets(attributesOf(site.requirement.decl()))) {
    if (std::find(offered.begin(), offered.end(), wanted) != offered.end()) continue;
    // The attribute that would be added may not repeat one that does not apply.
    const bool repeats = std::find(written.begin(), written.end(), wanted) != written.end();
    if (repeats || (!mayAddSilently && !isCovered(wanted, offered))) {
      return ast::Illegal{
          {{ast::Rule::WitnessMatch, ast::Diagnostic::type_does_not_conform}}, {}, {chosen}};
    }
    const Environment environment = environmentOf(lookup, witness);
    added.functions.push_back(
        differentiate(environment, reducedFunction(environment, witness), wanted, dialect));
  }
  return added;
}

}  // namespace wrtcheck::reference

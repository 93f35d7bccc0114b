#include <utility>

#include "model/spec/differentiation.h"
#include "model/spec/judge.h"

// Rules between two declarations: overrides, witnesses and overloads.
namespace wrtcheck::spec {
namespace {

using ast::Rule;
using enum ast::Diagnostic;

std::vector<Sibling> setsOf(const Court& court, const Callable& callable) {
  std::vector<Sibling> sets;
  for (const ast::DifferentiableAttribute* attribute : attributesOn(court, callable)) {
    const Application application = apply(court, callable, *attribute);
    const Logic& logic = court.theory.logic;
    // What does not parse is never put on the declaration.
    if (court.values.holds(breaks(logic, application.checks, Rule::AttrSyntax) ||
                           !isKnownKind(logic.constant(attribute->kind)))) {
      continue;
    }
    const Term duplicate = duplicateCheck(court.theory, application.wrt, sets).fails;
    sets.push_back(
        {!anyFails(logic, application.checks) && !duplicate, application.wrt, attribute});
  }
  return {sets.rbegin(), sets.rend()};
}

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

ast::Outcome outcomeOf(const Court& court, const Checks& checks, ast::Legal legal = {}) {
  std::vector<ast::Violation> violations = allViolations(court.values, checks);
  if (violations.empty()) return legal;
  return ast::Illegal{std::move(violations)};
}

}  // namespace

// Source: hasOverridingDifferentiableAttribute in lib/Sema/TypeCheckDeclOverride.cpp. An attribute
// with an error of its own is given the benefit of the doubt.
ast::Outcome judge(const Court& court, const ast::Site& site, const ast::OverrideSite& node) {
  const Logic& logic = court.theory.logic;
  const ast::Lookup& lookup = court.subject.lookup;
  const std::vector<Sibling> own = setsOf(court, callableOf(lookup, site.place));
  Checks checks;
  for (const ast::DeclRef& base : node.overridden) {
    for (const Sibling& inherited : setsOf(court, callableOf(lookup, base))) {
      const Term covered = anySet(logic, own, [&](const Sibling& set) {
        return !set.legal || isSubset(logic, inherited.wrt, set.wrt);
      });
      checks.push_back({{Rule::ClassOverride, overriding_decl_missing_differentiable_attr},
                        inherited.legal && !covered});
    }
  }
  return outcomeOf(court, checks);
}

// Source: matchWitnessDifferentiableAttr in lib/Sema/TypeCheckProtocol.cpp. It looks at functions
// only, so a property or subscript always matches.
ast::Outcome judge(const Court& court, const ast::Site& site, const ast::WitnessSite& node) {
  if (accessorsOf(node.requirement.decl()) != nullptr) return ast::Legal{};
  if (!node.witness)
    throw Unresolved("no single member plainly implements '" + fullName(node.requirement.decl()) +
                     "'");
  const Logic& logic = court.theory.logic;
  const ast::Lookup& lookup = court.subject.lookup;
  const Callable witness = callableOf(lookup, *node.witness);
  const std::vector<Sibling> own = setsOf(court, witness);
  const Term mayAdd =
      logic.truth(node.witness->parent() == site.place) &&
      !logic.constant(formalAccess(*node.witness)).is(ast::Access::Public, ast::Access::Open);
  TypeEncoder types(court.theory, lookup, *node.witness, TypeEncoder::View::Attribute,
                    lookup.requirements(site.place));
  // An attribute counts if its `where` clause holds wherever the conformance does.
  const auto counts = [&](const Sibling& set) {
    Terms needs{set.legal};
    for (const ast::Requirement& each : lookup.canonical(set.attribute->where, *node.witness))
      needs.push_back(types.satisfies(each));
    return logic.all(needs);
  };
  Terms unmet;
  std::vector<Sibling> added;
  for (const Sibling& required : setsOf(court, callableOf(lookup, node.requirement))) {
    const auto same = [&](const Sibling& set) { return sameSet(logic, required.wrt, set.wrt); };
    const Term exact =
        anySet(logic, own, [&](const Sibling& set) { return counts(set) && same(set); });
    const Term taken =
        anySet(logic, own, [&](const Sibling& set) { return set.legal && same(set); });
    const Term covered = anySet(logic, own, [&](const Sibling& set) {
      return counts(set) && isSubset(logic, required.wrt, set.wrt);
    });
    unmet.push_back(required.legal && !exact && (taken || !(covered || mayAdd)));
    added.push_back({required.legal && !exact, required.wrt});
  }
  const Checks checks{{{Rule::WitnessMatch, type_does_not_conform}, logic.any(unmet)}};
  ast::Legal legal;
  for (const Sibling& set : added) {
    if (court.values.holds(set.legal))
      legal.functions.push_back(
          evaluate(court.theory, court.values, encodeSignature(types, witness), set.wrt));
  }
  return outcomeOf(court, checks, std::move(legal));
}

// Source: mapSignatureFunctionType in lib/AST/Decl.cpp, which drops the attribute but keeps
// `@noDerivative`.
ast::Outcome judge(const Court& court, const ast::Site& site, const ast::OverloadSite& node) {
  const ast::Lookup& lookup = court.subject.lookup;
  const auto overloadSignature = [&](const ast::DeclRef& ref) {
    const std::function<ast::Type(const ast::Type&)> erase =
        [&](const ast::Type& type) -> ast::Type {
      const auto* function = type.as<ast::FunctionType>();
      if (function == nullptr) return mapChildren(type, erase);
      ast::FunctionType plain = *mapChildren(type, erase).as<ast::FunctionType>();
      plain.differentiability.reset();
      plain.escaping = false;
      return plain;
    };
    const Callable callable = callableOf(lookup, ref);
    ast::FunctionType whole{.result = callable.result};
    for (const Callable::Input& input : callable.parameters)
      whole.parameters.push_back({input.type.type});
    return TypeEncoder(court.theory, lookup, ref, TypeEncoder::View::InContext)
        .spelling(erase(whole));
  };
  if (court.values.holds(signatureInvalid(court, site.place) ||
                         signatureInvalid(court, node.earlier)))
    return ast::Illegal{{{Rule::SignatureInvalid}}};
  return outcomeOf(court, {{{Rule::ConvOther, invalid_redecl},
                            overloadSignature(site.place) == overloadSignature(node.earlier)}});
}

}  // namespace wrtcheck::spec

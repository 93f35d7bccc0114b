#include <utility>

#include "model/signature/relatives.h"
#include "model/spec/definitions.h"
#include "model/spec/differentiation.h"
#include "model/spec/relation_rules.h"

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
    const Term duplicate = anyFails(logic, duplicateChecks(court.theory, application.wrt, sets));
    sets.push_back(
        {!anyFails(logic, application.checks) && !duplicate, application.wrt, attribute});
  }
  return {sets.rbegin(), sets.rend()};
}

ast::Outcome outcomeOf(const Court& court, const Checks& checks, ast::Legal legal) {
  std::vector<ast::Violation> violations =
      allViolations(court.values, inForce(court.theory, checks));
  if (violations.empty()) return legal;
  return ast::Illegal{std::move(violations), {}, std::move(legal.related)};
}

}  // namespace

ast::Outcome judge(const Court& court, const ast::Site& site, const ast::OverrideSite& node) {
  const ast::Lookup& lookup = court.subject.lookup;
  std::vector<std::uint32_t> bases = overridden(court, site.place, node);
  std::erase_if(bases, [&](std::uint32_t base) {
    return !isMarkedDifferentiable(node.candidates[base].decl());
  });
  if (bases.empty()) return ast::Legal{};
  const std::vector<Sibling> own = setsOf(court, callableOf(lookup, site.place));
  Checks checks;
  for (const std::uint32_t base : bases) {
    append(checks, overrideChecks(court.theory,
                                  setsOf(court, callableOf(lookup, node.candidates[base])), own));
  }
  return outcomeOf(court, checks, {.related = std::move(bases)});
}

// The compiler looks at functions only, so a property or subscript always matches.
ast::Outcome judge(const Court& court, const ast::Site& site, const ast::WitnessSite& node) {
  const Logic& logic = court.theory.logic;
  const ast::Lookup& lookup = court.subject.lookup;
  if (!statesConformance(lookup, site.place, node)) return ast::Legal{};
  const std::optional<std::uint32_t> chosen = implementation(court, site.place, node);
  ast::Legal legal;
  if (chosen) legal.related = {*chosen};
  if (accessorsOf(node.requirement.decl()) != nullptr) return legal;
  if (!chosen)
    throw Unresolved("no single member plainly implements '" + fullName(node.requirement.decl()) +
                     "'");
  const ast::DeclRef& member = node.candidates[*chosen];
  const Callable witness = callableOf(lookup, member);
  const std::vector<Sibling> own = setsOf(court, witness);
  const Term mayAdd =
      logic.truth(member.parent() == site.place) &&
      !logic.constant(formalAccess(member)).is(ast::Access::Public, ast::Access::Open);
  TypeEncoder types(court.theory, lookup, member, TypeEncoder::View::Attribute,
                    lookup.requirements(site.place));
  std::vector<Sibling> counting = own;
  for (Sibling& set : counting) {
    for (const ast::Requirement& each : lookup.canonical(set.attribute->where, member))
      set.legal = set.legal && types.satisfies(each);
  }
  const auto [checks, added] = matchWitness(
      court.theory, setsOf(court, callableOf(lookup, node.requirement)), own, counting, mayAdd);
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
  const std::optional<std::uint32_t> position = redeclared(court, site.place, node);
  if (!position) return ast::Legal{};
  const ast::DeclRef& earlier = node.candidates[*position];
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
  if (court.values.holds(signatureInvalid(court, site.place) || signatureInvalid(court, earlier)))
    return ast::Illegal{{{Rule::SignatureInvalid}}};
  return outcomeOf(court,
                   {{{Rule::ConvOther, invalid_redecl},
                     overloadSignature(site.place) == overloadSignature(earlier)}},
                   {.related = {*position}});
}

}  // namespace wrtcheck::spec

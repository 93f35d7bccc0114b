#include "model/spec/differentiation.h"
#include "model/spec/function_type_rules.h"
#include "model/spec/judge.h"

namespace wrtcheck::spec {
namespace {

// Source: TypeResolver::resolveAttributedType.
Checks misplacedChecks(const Logic& logic, const ast::MisplacedAttribute& misplaced,
                       const ast::Type& canonicalBase, Term imported) {
  using Kind = ast::MisplacedAttribute::Kind;
  const Term kind = logic.constant(misplaced.kind);
  const Term function =
      canonicalBase.as<ast::UnknownType>() != nullptr
          ? logic.boolean("whether '" + canonicalBase.as<ast::UnknownType>()->spelling +
                          "' is a function type")
          : logic.truth(canonicalBase.as<ast::FunctionType>() != nullptr);
  return {
      {{ast::Rule::NeedsImport,
        ast::Diagnostic::differentiable_programming_attr_used_without_required_module},
       kind.is(Kind::NoDerivative) && !imported},
      {{ast::Rule::NoDerivativePosition,
        ast::Diagnostic::attr_only_on_parameters_of_differentiable},
       kind.is(Kind::NoDerivative) && imported},
      {{ast::Rule::TypeKind, ast::Diagnostic::attribute_requires_function_type},
       kind.is(Kind::Differentiable) && !function},
      {{ast::Rule::TypeKind, ast::Diagnostic::attribute_does_not_apply_to_type},
       kind.is(Kind::Differentiable) && function},
  };
}

FunctionType encodeSite(const Court& court, const ast::Site& site, const ast::TypeSite& node) {
  TypeEncoder types(court.theory, court.subject.lookup, site.place, TypeEncoder::View::InContext);
  return encodeFunctionType(types, site.place, node);
}

// By identity, since equal types in two places are two sites.
bool isPartOf(const ast::Type& whole, const ast::TypeSite& node) {
  return contains(whole, [&](const ast::Type& part) { return &part.node() == &node.type.node(); });
}

template <class Test>
Term anyInvalid(const Court& court, const ast::DeclRef& ref, Test concerns) {
  Terms each;
  for (const ast::Site* site : court.sitesOf(ref)) {
    const auto* node = site->as<ast::TypeSite>();
    if (node != nullptr && node->type.as<ast::FunctionType>() != nullptr && concerns(*node))
      each.push_back(isInvalid(court.theory, encodeSite(court, *site, *node)));
  }
  return court.theory.logic.any(each);
}

}  // namespace

Term signatureInvalid(const Court& court, const ast::DeclRef& ref) {
  const auto* variable = ref.decl().as<ast::VariableDecl>();
  return anyInvalid(court, ref, [&](const ast::TypeSite& node) {
    return variable != nullptr && variable->type ? isPartOf(*variable->type, node)
                                                 : node.inSignature;
  });
}

ast::Outcome judge(const Court& court, const ast::Site& site, const ast::TypeSite& node) {
  if (const auto* misplaced = node.type.as<ast::MisplacedAttribute>()) {
    const ast::Type base = court.subject.lookup.canonical(misplaced->base, site.place);
    const Term imported =
        importsDifferentiation(court.theory.logic, court.subject.lookup, site.place);
    return ast::Illegal{allViolations(
        court.values, misplacedChecks(court.theory.logic, *misplaced, base, imported))};
  }
  const Term invalidPart = anyInvalid(court, site.place, [&](const ast::TypeSite& inner) {
    return &inner.type.node() != &node.type.node() && isPartOf(node.type, inner);
  });
  const FunctionType type = encodeSite(court, site, node);
  Checks checks = functionTypeChecks(court.theory, type);
  if (court.values.holds(invalidPart)) {
    // Only the parser has seen the type as a whole.
    std::erase_if(checks, [](const Check& check) {
      return check.violation.diagnostic != ast::Diagnostic::attr_only_on_parameters;
    });
    checks.push_back({{ast::Rule::SignatureInvalid}, invalidPart});
  }
  if (court.values.holds(anyFails(court.theory.logic, checks)))
    return ast::Illegal{allViolations(court.values, checks)};
  // The quirks of indices are those of witnesses, which a type does not have.
  const Theory intended{court.theory.logic,
                        {court.theory.language.dialect, {}, court.theory.language.omitted}};
  return ast::Legal{{evaluate(intended, court.values, type.signature, wrtSet(court.theory, type))}};
}

}  // namespace wrtcheck::spec

#include "model/spec/differentiation.h"
#include "model/spec/function_type_rules.h"
#include "model/spec/judge.h"

namespace wrtcheck::spec {
namespace {

// Source: TypeResolver::resolveAttributedType.
Checks misplacedChecks(const Logic& logic, const ast::MisplacedAttribute& misplaced) {
  using Kind = ast::MisplacedAttribute::Kind;
  const Term kind = logic.constant(misplaced.kind);
  return {
      {{ast::Rule::NoDerivativePosition,
        ast::Diagnostic::attr_only_on_parameters_of_differentiable},
       kind.is(Kind::NoDerivative)},
      {{ast::Rule::TypeKind, ast::Diagnostic::attribute_requires_function_type},
       kind.is(Kind::Differentiable)},
  };
}

FunctionType encodeSite(const Court& court, const ast::Site& site, const ast::TypeSite& node) {
  TypeEncoder types(court.theory, court.subject.lookup, site.place, TypeEncoder::View::InContext);
  return encodeFunctionType(types, site.place, node);
}

bool isInSignature(const ast::Site& site, const ast::TypeSite& node) {
  const auto* variable = site.place.decl().as<ast::VariableDecl>();
  if (variable == nullptr || !variable->type) return node.inSignature;
  return contains(*variable->type,
                  [&](const ast::Type& part) { return &part.node() == &node.type.node(); });
}

}  // namespace

Term signatureInvalid(const Court& court, const ast::DeclRef& ref) {
  const Logic& logic = court.theory.logic;
  Checks checks;
  for (const ast::Site* site : court.sitesOf(ref)) {
    const auto* node = site->as<ast::TypeSite>();
    if (node == nullptr || !isInSignature(*site, *node)) continue;
    const auto* misplaced = node->type.as<ast::MisplacedAttribute>();
    append(checks, misplaced != nullptr
                       ? misplacedChecks(logic, *misplaced)
                       : functionTypeChecks(court.theory, encodeSite(court, *site, *node)));
  }
  return anyFails(logic, checks);
}

ast::Outcome judge(const Court& court, const ast::Site& site, const ast::TypeSite& node) {
  if (const auto* misplaced = node.type.as<ast::MisplacedAttribute>()) {
    return ast::Illegal{
        allViolations(court.values, misplacedChecks(court.theory.logic, *misplaced))};
  }
  const FunctionType type = encodeSite(court, site, node);
  const Checks checks = functionTypeChecks(court.theory, type);
  if (court.values.holds(anyFails(court.theory.logic, checks)))
    return ast::Illegal{allViolations(court.values, checks)};
  return ast::Legal{
      {evaluate(court.theory, court.values, type.signature, wrtSet(court.theory, type))}};
}

}  // namespace wrtcheck::spec

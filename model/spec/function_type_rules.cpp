#include "model/spec/function_type_rules.h"

#include "model/spec/declaration_rules.h"
#include "model/spec/differentiation.h"

// Source: TypeResolver::resolveASTFunctionType in lib/Sema/TypeCheckType.cpp, and
// TypeChecker::diagnoseInvalidFunctionType.
namespace wrtcheck::spec {
namespace {

using ast::Rule;
using enum ast::Diagnostic;

// An attribute with an error of its own is dropped.
Term isRecognized(const FunctionType& type) {
  return type.differentiable && type.imported && (isKnownKind(type.kind) || type.repeated);
}

// Errors in how the type is spelled. The compiler drops what is wrong, and goes on.
Checks spellingChecks(const Theory& theory, const FunctionType& type) {
  Checks checks = kindChecks(theory, type.differentiable, type.kind, theory.logic.truth(false));
  for (Check& check : checks) check.violation.rule = Rule::TypeKind;
  checks.push_back(
      {{Rule::TypeKind, duplicate_attribute}, type.repeated && isKnownKind(type.kind)});
  checks.push_back(
      {{Rule::NeedsImport, differentiable_programming_attr_used_without_required_module},
       type.differentiable && (isKnownKind(type.kind) || type.repeated) && !type.imported});
  for (std::size_t i = 0; i < type.modifiers.size(); ++i) {
    const Parameter& parameter = type.signature.parameters[i];
    const Term marked = parameter.present && type.modifiers[i].noDerivative;
    append(checks,
           {
               {{Rule::NoDerivativePosition, attr_only_on_parameters},
                marked && type.modifiers[i].ownershipLast},
               {{Rule::NeedsImport, differentiable_programming_attr_used_without_required_module},
                marked && !type.imported},
               {{Rule::NoDerivativePosition, attr_not_on_variadic_parameters},
                marked && parameter.variadic && type.imported},
               {{Rule::NoDerivativePosition, attr_only_on_parameters_of_differentiable},
                marked && !parameter.variadic && type.imported && !isRecognized(type)},
           });
  }
  return checks;
}

Checks tangentRules(const Theory& theory, const FunctionType& type) {
  const Logic& logic = theory.logic;
  const Signature& signature = type.signature;
  const Term linear = type.kind.is(ast::Differentiability::Linear);
  const Terms wrt = wrtSet(theory, type);
  const Terms isResult = resultInputs(theory, signature, wrt);
  Checks checks;
  Terms inoutResults;
  for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
    const Term hasTangent = signature.parameters[i].type.hasTangent();
    const Term fitsKind = implies(linear, type.modifiers[i].ownTangent);
    checks.push_back({{Rule::TypeParam, differentiable_function_type_invalid_parameter},
                      wrt[i + 1] && !hasTangent});
    checks.push_back({{Rule::TypeLinear, differentiable_function_type_invalid_parameter},
                      wrt[i + 1] && hasTangent && !fitsKind});
    inoutResults.push_back(isResult[i + 1] && hasTangent && fitsKind);
  }
  // The result counts as a whole: any tuple passes.
  Terms elements;
  for (const FormalResult& result : signature.results) elements.push_back(result.present);
  const Term count = logic.count(elements);
  const Term resultHasTangent = signature.results.empty()
                                    ? logic.truth(true)
                                    : count != 1 || signature.results.front().type.hasTangent();
  append(
      checks,
      {
          {{Rule::TypeNoParams, differentiable_function_type_no_differentiability_parameters},
           !logic.any(wrt)},
          {{Rule::TypeResult, differentiable_function_type_invalid_result}, !resultHasTangent},
          {{Rule::TypeLinear, differentiable_function_type_invalid_result},
           resultHasTangent && linear && !type.resultOwnTangent},
          {{Rule::TypeVoid, differentiable_function_type_void_result},
           count == 0 && !logic.any(inoutResults)},
          {{Rule::ResultMultiple, autodiff_attr_original_multiple_semantic_results},
           theory.is(ast::Dialect::Legacy2020) && semanticResultCount(theory, signature, wrt) > 1},
      });
  return checks;
}

// The errors that leave no type behind.
Checks fatalChecks(const Theory& theory, const FunctionType& type) {
  Checks checks = inForce(theory, tangentRules(theory, type));
  checks.push_back({{Rule::TypeAttrs, autoclosure_function_input_nonunit},
                    type.autoclosure && !anyFails(theory.logic, checks)});
  for (Check& check : checks) check.fails = isRecognized(type) && check.fails;
  return inForce(theory, std::move(checks));
}

}  // namespace

Terms wrtSet(const Theory& theory, const FunctionType& type) {
  Terms set{theory.logic.truth(false)};
  for (std::size_t i = 0; i < type.modifiers.size(); ++i) {
    const Parameter& parameter = type.signature.parameters[i];
    set.push_back(parameter.present && (!type.modifiers[i].noDerivative || parameter.variadic));
  }
  return set;
}

Checks functionTypeChecks(const Theory& theory, const FunctionType& type) {
  Checks checks = inForce(theory, spellingChecks(theory, type));
  append(checks, fatalChecks(theory, type));
  return checks;
}

Term isInvalid(const Theory& theory, const FunctionType& type) {
  return anyFails(theory.logic, fatalChecks(theory, type));
}

}  // namespace wrtcheck::spec

#include "model/spec/function_type_rules.h"

#include "model/spec/declaration_rules.h"
#include "model/spec/differentiation.h"

// Source: TypeResolver::resolveASTFunctionType in lib/Sema/TypeCheckType.cpp, and
// TypeChecker::diagnoseInvalidFunctionType.
namespace wrtcheck::spec {
namespace {

using ast::Rule;
using enum ast::Diagnostic;

// Errors in how the type is spelled. After one of these its parameters and result are not checked.
Checks spellingChecks(const Theory& theory, const FunctionType& type) {
  Checks checks = kindChecks(theory, type.differentiable, type.kind);
  for (Check& check : checks) check.violation.rule = Rule::TypeKind;
  checks.push_back(
      {{Rule::NeedsImport, differentiable_programming_attr_used_without_required_module},
       type.differentiable && !type.imported});
  checks = onlyFirst(theory.logic, checks);
  const Term recognized = type.differentiable && !anyFails(theory.logic, checks);
  for (std::size_t i = 0; i < type.modifiers.size(); ++i) {
    const Parameter& parameter = type.signature.parameters[i];
    const Term marked = parameter.present && type.modifiers[i].noDerivative;
    append(checks,
           onlyFirst(theory.logic,
                     {
                         {{Rule::NoDerivativePosition, attr_only_on_parameters},
                          marked && type.modifiers[i].ownershipLast},
                         {{Rule::NoDerivativePosition, attr_only_on_parameters_of_differentiable},
                          marked && !recognized},
                         {{Rule::NoDerivativePosition, attr_not_on_variadic_parameters},
                          marked && parameter.variadic},
                     }));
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

}  // namespace

Terms wrtSet(const Theory& theory, const FunctionType& type) {
  Terms set{theory.logic.truth(false)};
  for (std::size_t i = 0; i < type.modifiers.size(); ++i)
    set.push_back(type.signature.parameters[i].present && !type.modifiers[i].noDerivative);
  return set;
}

Checks functionTypeChecks(const Theory& theory, const FunctionType& type) {
  Checks checks = spellingChecks(theory, type);
  const Term examined = type.differentiable && !anyFails(theory.logic, checks);
  checks.insert(checks.begin(), {{Rule::TypeKind, duplicate_attribute}, type.repeated});
  for (Check check : tangentRules(theory, type)) {
    check.fails = examined && check.fails;
    checks.push_back(check);
  }
  checks.push_back({{Rule::TypeAttrs, autoclosure_function_input_nonunit},
                    type.differentiable && type.autoclosure && type.signature.declaredCount > 0});
  return checks;
}

}  // namespace wrtcheck::spec

#include "generators/program/grammar/function_values.h"

#include "generators/program/grammar/callees.h"
#include "generators/program/grammar/constants.h"

namespace wrtcheck::generators::programs {
namespace {

std::vector<Parameter> drawParametersOf(Draft& draft, const Type& function) {
  std::vector<Parameter> parameters;
  for (const Type& each : function.parameters()) {
    const bool wrt = draft.context().conforms(bare(each)) &&
                     !(each.is(TypeKind::Excluded) &&
                       draft.chance(draft.policy.calls.notWrt, Feature::WrtSubset));
    parameters.push_back({draft.ids.next<VariableId>(), bare(each),
                          each.is(TypeKind::Inout) ? Passing::Inout : Passing::Value, wrt});
  }
  return parameters;
}

Expression drawClosure(Draft& draft, const Type& type) {
  const Function closure{.id = draft.ids.next<FunctionId>(),
                         .role = Role::Closure,
                         .parameters = drawParametersOf(draft, type),
                         .result = type.result()};
  defineNested(draft, closure, type.is(TypeKind::Function) ? Captures::Any : Captures::Constants);
  return {type, Closure{closure.id}};
}

}  // namespace

Expression drawFunctionValue(Draft& draft, const Type& type) {
  const Policy::FunctionValues& policy = draft.policy.functionValues;
  --draft.functionsLeft;
  return draft.choose<Expression>({
      {policy.closure, Feature::Closure, [&] { return drawClosure(draft, type); }},
      {onlyIf(type.is(TypeKind::Differentiable), policy.reference), Feature::Reference,
       [&] { return drawReference(draft, type, Use::Value); }},
  });
}

Expression drawReference(Draft& draft, const Type& type, Use use) {
  Demand demand{use, drawParametersOf(draft, type), type.result()};
  for (Parameter& each : demand.parameters) {
    if (each.passing == Passing::Value && each.wrt && !each.type.is(TypeKind::Optional) &&
        isConcrete(type) &&
        draft.chance(draft.policy.functionValues.narrowing, Feature::Narrowing)) {
      each.type = optionalOf(each.type);
    }
  }
  const Call call = addCallee(draft, demand);
  Reference made{.function = call.function, .typeArguments = call.typeArguments};
  if (const Function& function = functionOf(draft.program, made.function); hasSelf(function)) {
    made.receiver = drawConstant(
        draft, substitute(draft.program, function.host, function.generics, made.typeArguments));
  }
  return {type, std::move(made)};
}

}  // namespace wrtcheck::generators::programs

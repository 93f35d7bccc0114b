#include <algorithm>

#include "generators/signature/grammar/attributes.h"
#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/types.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

bool hasIsolatedParameter(const FunctionType& function) {
  return std::any_of(function.parameters.begin(), function.parameters.end(),
                     [](const ParameterType& each) { return each.isolated; });
}

bool mentionsSelf(const Scope& scope) {
  return std::any_of(scope.variables.begin(), scope.variables.end(), [](const auto& each) {
    return contains(each.type, [](const Type& part) { return part.as<SelfType>() != nullptr; });
  });
}

void addModifiers(Context& context, FunctionType& function) {
  const FunctionTypePolicy& policy = context.policy.functionTypes;
  function.sendable = context.chance(policy.sendable);
  function.sendingResult = !function.result.isVoid() && context.chance(policy.sendingResult);
  if (!hasIsolatedParameter(function)) function.isolation = context.pick(policy.isolations);
  if (context.chance(policy.repeated))
    function.repeatedDifferentiability = Differentiability::Reverse;
}

}  // namespace

FunctionType Types::differentiableFunction() {
  const FunctionTypePolicy& policy = context_.policy.functionTypes;
  const bool isLinear = context_.chance(policy.linear);
  FunctionType function{
      .differentiability = isLinear ? Differentiability::Linear : drawKind(context_),
      .convention = context_.pick(policy.conventions)};
  const unsigned count = context_.pick(policy.parameterCounts);
  if (function.convention == Convention::C || function.convention == Convention::Block) {
    // Little else can be represented in C.
    function.parameters.assign(count, {Library::Float});
    function.result = Library::Double;
    return function;
  }
  // The type could imply requirements on `Self`, which a protocol's requirement may not add.
  Scope concrete{.mayIntroduce = false, .exported = scope_.exported};
  Types parts(context_, mentionsSelf(scope_) ? concrete : scope_);
  parts.depth_ = inner().depth_;
  for (unsigned i = 0; i < count; ++i) {
    function.parameters.push_back(parts.functionParameter(function));
    // Without labels, nothing can follow a variadic parameter.
    if (function.parameters.back().variadic) break;
  }
  function.result = parts.functionResult(function);
  function.effects = drawEffects(context_, scope_, false);
  if (function.convention != Convention::Thin) addModifiers(context_, function);
  return function;
}

Type Types::differentiated(bool isLinear) {
  if (isLinear && !context_.chance(context_.policy.functionTypes.notLinear)) return linear();
  return conforming(Certainty::Proven);
}

ParameterType Types::functionParameter(const FunctionType& function) {
  const bool isLinear = function.differentiability == Differentiability::Linear;
  using Form = TypeParameterForm;
  const FunctionTypePolicy& policy = context_.policy.functionTypes;
  const Form form = context_.pick(policy.forms, [&](Form each) {
    return each != Form::Isolated || (!scope_.exported && !hasIsolatedParameter(function));
  });
  if (form == Form::Implied) {
    return {drawVariable(context_, scope_, Certainty::None).value_or(Library::Float)};
  }

  const bool isPlain = form == Form::Isolated || form == Form::Autoclosure;
  const Standing standing = isPlain ? Standing::Plain : context_.pick(policy.parameters);
  ParameterType parameter{.type = {},
                          .autoclosure = form == Form::Autoclosure,
                          .isolated = form == Form::Isolated,
                          .compileTimeConstant = form == Form::Constant};
  if (parameter.isolated) {
    parameter.type = context_.support.nominal({Nominal::Actor});
  } else if (parameter.autoclosure) {
    parameter.type = FunctionType{.result = conforming(), .escaping = context_.below(2) == 1};
  } else {
    parameter.type = standing == Standing::Conforming ? differentiated(isLinear) : of(standing);
  }
  parameter.noDerivative =
      standing == Standing::Plain
          ? !context_.allows(Feature::SignatureMistakes) || context_.chance(policy.excludePlain)
          : context_.chance(policy.excludeConforming);
  parameter.variadic = form == Form::Variadic;
  parameter.sending = form == Form::Sending;
  if (form == Form::Misspelled) {
    parameter.ownership = Ownership::Inout;
    parameter.noDerivative = parameter.ownershipLast = true;
  } else if ((form == Form::Ordinary || form == Form::Sending) &&
             parameter.type.as<FunctionType>() == nullptr) {
    parameter.ownership = context_.pick(context_.policy.signatures.ownerships, [&](Ownership each) {
      return each != Ownership::Borrowing || !parameter.sending;
    });
  }
  return parameter;
}

Type Types::functionResult(const FunctionType& function) {
  const bool mutates =
      std::any_of(function.parameters.begin(), function.parameters.end(),
                  [](const ParameterType& each) { return each.ownership == Ownership::Inout; });
  if (mutates && context_.chance(context_.policy.signatures.voidWhenMutating)) return {};
  switch (context_.pick(context_.policy.functionTypes.results)) {
    case ResultForm::Void:
      return {};
    case ResultForm::Plain:
      return plain();
    case ResultForm::Tuple:
      return tuple();
    default:
      return differentiated(function.differentiability == Differentiability::Linear);
  }
}

}  // namespace wrtcheck::generators

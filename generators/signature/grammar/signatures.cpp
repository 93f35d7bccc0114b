#include "generators/signature/grammar/signatures.h"

#include <algorithm>
#include <array>
#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/types.h"
#include "model/signature/site.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

Type unwrapped(Type type) {
  return LibraryType{Library::Optional, {std::move(type)}, Sugar::ImplicitlyUnwrapped};
}

bool takesMany(const Parameter& parameter) {
  return parameter.type.variadic || parameter.type.type.as<PackType>() != nullptr;
}

// Symbols spell a word only once, and these recur in the names of types.
std::string drawWords(Context& context) {
  constexpr auto words =
      std::to_array<std::string_view>({"Point", "Vector", "Tangent", "With", "_x"});
  std::string name = "at";
  for (std::size_t left = context.below(3); left > 0; --left)
    name += words.at(context.below(words.size()));
  return name + "_";
}

// Symbols spell these in Punycode.
std::string drawForeignWord(Context& context) {
  constexpr auto pieces = std::to_array<std::string_view>({"é", "ß", "δ", "λ", "ж", "点", "𝑥"});
  std::string word = context.below(2) == 0 ? "" : "at";
  for (std::size_t left = context.below(3) + 1; left > 0; --left)
    word += pieces.at(context.below(pieces.size()));
  return word;
}

// Named for the next position. After a variadic parameter, Swift demands a label.
Parameter drawNames(Context& context, const std::vector<Parameter>& earlier) {
  const bool needsLabel = !earlier.empty() && takesMany(earlier.back());
  const std::string name = parameterName(earlier.size());
  const Naming naming = context.pick(context.policy.signatures.namings, [&](Naming each) {
    return !needsLabel || (each != Naming::Unlabelled && each != Naming::Unnamed);
  });
  Parameter parameter = labelled(name, {});
  if (naming == Naming::Unlabelled || naming == Naming::Unnamed) parameter.label.clear();
  if (naming == Naming::Relabelled)
    parameter.label = drawWords(context) + std::to_string(earlier.size());
  if (naming == Naming::Foreign)
    parameter.label = drawForeignWord(context) + std::to_string(earlier.size());
  if (naming == Naming::Unnamed || naming == Naming::LabelOnly) parameter.name.clear();
  return parameter;
}

ParameterForm drawParameterForm(Context& context, const Scope& scope, const SignatureNeeds& needs,
                                Standing standing, const std::vector<Parameter>& earlier) {
  return context.pick(context.policy.signatures.forms, [&](ParameterForm each) {
    switch (each) {
      case ParameterForm::Variadic:
        // The type of a differential can have only one.
        return needs.role != Role::Original ||
               std::none_of(earlier.begin(), earlier.end(), takesMany);
      case ParameterForm::Defaulted:
        return needs.role != Role::Restated && !scope.exported;
      case ParameterForm::Unwrapped:
      case ParameterForm::NoDerivative:
        return needs.role == Role::Alone;
      case ParameterForm::Opaque:
        return needs.role != Role::Original && scope.mayIntroduce && standing != Standing::Tuple;
      case ParameterForm::Pack:
        // Swift does not match packs in overrides.
        return needs.role != Role::Restated && scope.mayIntroduce && standing == Standing::Plain;
      case ParameterForm::Autoclosure:
        return standing == Standing::Plain;
      default:
        return true;
    }
  });
}

Type drawParameterType(Context& context, Scope& scope, ParameterForm form, Standing standing) {
  Types types(context, scope);
  switch (form) {
    case ParameterForm::Unwrapped:
      return unwrapped(types.inner().of(standing));
    case ParameterForm::Opaque:
      scope.isGeneric = true;
      return OpaqueType{
          {standing == Standing::Plain ? Library::Equatable : Library::Differentiable}};
    case ParameterForm::Autoclosure:
      return FunctionType{.result = types.inner().conforming()};
    case ParameterForm::Pack: {
      const Type pattern = introduceParameter(scope);
      scope.generics.parameters.back().constraints = {Library::Differentiable};
      scope.generics.parameters.back().pack = true;
      return PackType{pattern};
    }
    default:
      return types.of(standing);
  }
}

void addParameter(Context& context, Scope& scope, const SignatureNeeds& needs, Draft& draft) {
  const SignaturePolicy& policy = context.policy.signatures;
  Parameter parameter = drawNames(context, draft.signature.parameters);
  const Standing standing = context.pick(policy.parameters);
  const ParameterForm form =
      drawParameterForm(context, scope, needs, standing, draft.signature.parameters);
  ParameterType& type = parameter.type;
  type.type = drawParameterType(context, scope, form, standing);
  type.variadic = form == ParameterForm::Variadic;
  type.autoclosure = form == ParameterForm::Autoclosure;
  type.sending = form == ParameterForm::Sending;
  type.noDerivative = form == ParameterForm::NoDerivative;
  if (form == ParameterForm::Defaulted) parameter.defaultValue = context.support.stub();
  if (form == ParameterForm::Ordinary || form == ParameterForm::Opaque) {
    const bool isFunction = type.type.as<FunctionType>() != nullptr;
    type.ownership = context.pick(policy.ownerships, [&](Ownership each) {
      if (each == Ownership::Default) return true;
      return needs.kind != MemberKind::Subscript && (each == Ownership::Inout || !isFunction);
    });
  }
  draft.signature.parameters.push_back(std::move(parameter));
  draft.standings.push_back(standing);
}

void addResult(Context& context, Scope& scope, const SignatureNeeds& needs, Signature& signature) {
  const SignaturePolicy& policy = context.policy.signatures;
  const bool mutates =
      needs.mutatesSelf ||
      std::any_of(signature.parameters.begin(), signature.parameters.end(),
                  [](const Parameter& each) { return each.type.ownership == Ownership::Inout; });
  if (mutates && context.chance(policy.voidWhenMutating)) return;

  const bool isFunction = needs.kind == MemberKind::Method;
  const ResultForm form = context.pick(policy.results, [&](ResultForm each) {
    if (each == ResultForm::DynamicSelf) return needs.dynamicSelf && isFunction;
    if (each == ResultForm::Opaque) return needs.role == Role::Alone && isFunction;
    if (each == ResultForm::Unwrapped || each == ResultForm::Sending) {
      return needs.role == Role::Alone && isFunction;
    }
    return isFunction || each != ResultForm::Void;
  });
  Types types(context, scope);
  switch (form) {
    case ResultForm::Void:
      break;
    case ResultForm::Sending:
      signature.sendingResult = true;
      [[fallthrough]];
    case ResultForm::Conforming:
      signature.result = types.conforming();
      break;
    case ResultForm::Plain:
      signature.result = types.plain();
      break;
    case ResultForm::Tuple:
      signature.result = types.tuple();
      break;
    case ResultForm::Unwrapped:
      signature.result = unwrapped(types.inner().conforming());
      break;
    case ResultForm::Opaque:
      signature.result = OpaqueType{{Library::Differentiable}};
      break;
    case ResultForm::DynamicSelf:
      signature.result =
          context.chance(context.policy.members.failable) ? optionalOf(SelfType{}) : SelfType{};
      break;
  }
}

void addPlainParameter(Draft& draft, Type type) {
  std::vector<Parameter>& parameters = draft.signature.parameters;
  parameters.push_back(labelled(parameterName(parameters.size()), std::move(type)));
  draft.standings.push_back(Standing::Plain);
}

}  // namespace

Draft drawSignature(Context& context, Scope& scope, const SignatureNeeds& needs) {
  Draft draft;
  const unsigned count = needs.kind == MemberKind::Property
                             ? 0
                             : context.pick(context.policy.signatures.parameterCounts);
  for (unsigned i = 0; i < count; ++i) addParameter(context, scope, needs, draft);
  if (needs.kind != MemberKind::Initializer) addResult(context, scope, needs, draft.signature);
  if (needs.kind == MemberKind::Method || needs.kind == MemberKind::Initializer) {
    draft.signature.effects = drawEffects(context, scope, true);
  }
  if (draft.signature.effects.throwing == Throwing::Rethrows) {
    addPlainParameter(draft, FunctionType{.effects = {.throwing = Throwing::Throws}});
  }
  closeGenerics(scope, draft);
  return draft;
}

void closeGenerics(const Scope& scope, Draft& draft) {
  draft.signature.generics = scope.generics;
  for (const GenericParameter& parameter : scope.generics.parameters) {
    if (!reveals(draft.signature, parameter.name)) {
      addPlainParameter(draft, Metatype{variable(parameter.name)});
    }
  }
}

Effects drawEffects(Context& context, const Scope& scope, bool mayRethrow) {
  const SignaturePolicy& policy = context.policy.signatures;
  Effects effects{.async = context.chance(policy.async)};
  const Failing failing = context.pick(policy.failing, [&](Failing each) {
    return each == Failing::Rethrows ? mayRethrow : each != Failing::TypedThrows || !scope.exported;
  });
  if (failing == Failing::No) return effects;
  effects.throwing = failing == Failing::Rethrows ? Throwing::Rethrows : Throwing::Throws;
  if (failing == Failing::TypedThrows) effects.thrown = context.support.error();
  return effects;
}

Body bodyReturning(Context& context, const Type& result) {
  if (result.isVoid()) return {};
  // An opaque result gives `stub` nothing to infer its type from.
  if (result.as<OpaqueType>() != nullptr) {
    return returning({MemberExpression{Type(Library::Float), "zero"}});
  }
  if (mentionsDifferentiable(result) && !context.chance(context.policy.functionTypes.fromGeneric))
    return trapping();
  return returning(context.support.stub());
}

VariableDecl drawConstant(Context& context, const Type& type) {
  if (context.chance(context.policy.functionTypes.fromGeneric))
    return {type, true, context.support.stub()};
  return {.type = type, .accessors = {{.kind = AccessorKind::Get, .body = trapping()}}};
}

}  // namespace wrtcheck::generators

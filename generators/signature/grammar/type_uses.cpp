#include "generators/signature/grammar/type_uses.h"

#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/members.h"
#include "generators/signature/grammar/topics.h"
#include "generators/signature/grammar/types.h"

// The topic of a differentiable function type, written in each place where a type can be.
namespace wrtcheck::generators {

using namespace ast;

namespace {

Type misplaced(MisplacedAttribute::Kind kind, Type base) {
  return MisplacedAttribute{kind, std::move(base)};
}

Type drawUsedType(Context& context, Scope& scope) {
  using Kind = MisplacedAttribute::Kind;
  const FunctionTypePolicy& policy = context.policy.functionTypes;
  Types types(context, scope);
  FunctionType function{.differentiability = Differentiability::Reverse};
  switch (context.pick(policy.mistakes)) {
    case TypeMistake::None:
      function = types.differentiableFunction();
      break;
    case TypeMistake::NoDerivativeResult:
      function.parameters = {{types.conforming()}};
      function.result = misplaced(Kind::NoDerivative, types.conforming());
      break;
    case TypeMistake::NoDerivativeElement:
      function.parameters = {
          {tupleOf({types.conforming(), misplaced(Kind::NoDerivative, types.conforming())})}};
      function.result = types.conforming();
      break;
    case TypeMistake::NoDerivativeInOrdinary:
      function = {{{types.conforming()}, {.type = types.conforming(), .noDerivative = true}},
                  types.conforming()};
      break;
    case TypeMistake::NotAFunction:
      return misplaced(Kind::Differentiable, types.conforming());
    case TypeMistake::OnAlias:
      return misplaced(Kind::Differentiable, context.support.alias(Alias::Function));
  }
  return wrapped(function, context.pick(policy.wrappers));
}

Decl functionUsing(Context& context, Scope scope, TypePosition position) {
  scope.mayAssume = false;
  const Type type = drawUsedType(context, scope);
  Draft draft;
  if (position == TypePosition::Result) {
    draft.signature.result = type;
  } else {
    Parameter parameter = labelled(
        parameterName(0), position == TypePosition::EscapingParameter ? escaping(type) : type);
    if (position == TypePosition::InoutParameter) parameter.type.ownership = Ownership::Inout;
    const auto* function = type.as<FunctionType>();
    parameter.type.autoclosure = position == TypePosition::Autoclosure && function != nullptr &&
                                 function->differentiability &&
                                 function->convention == Convention::Default;
    draft.signature.parameters = {std::move(parameter)};
  }
  closeGenerics(scope, draft);
  return functionDecl(context, "f", std::move(draft.signature));
}

Decl declarationUsing(Context& context, TypePosition position) {
  const bool takesGenerics = position != TypePosition::Global && position != TypePosition::Local;
  Scope scope{.mayIntroduce = takesGenerics, .mayAssume = false};
  const Type type = drawUsedType(context, scope);
  if (position == TypePosition::Alias) return {"Host", TypeAliasDecl{type, scope.generics}};
  if (!takesGenerics) {
    Decl constant{"p", drawConstant(context, type)};
    if (position == TypePosition::Global) return constant;
    return {"outer", FunctionDecl{{}, Body{{Statement{std::move(constant)}}}}};
  }
  Decl nominal =
      position == TypePosition::Field
          ? nominalDecl("Host", NominalKind::Struct, {}, {storedProperty("p", type)})
          : nominalDecl("Host", NominalKind::Enum, {}, {{"full", EnumCaseDecl{{{type}}}}});
  nominal.as<NominalDecl>()->generics = scope.generics;
  return nominal;
}

}  // namespace

Type wrapped(const Type& type, TypeWrapper wrapper) {
  switch (wrapper) {
    case TypeWrapper::None:
      break;
    case TypeWrapper::Optional:
      return optionalOf(type);
    case TypeWrapper::Array:
      return arrayOf(type);
    case TypeWrapper::Tuple:
      return tupleOf({type, Library::Int});
    case TypeWrapper::Argument:
      return FunctionType{{{type}}};
    case TypeWrapper::Returned:
      return FunctionType{{}, type};
    case TypeWrapper::Keyed:
      return LibraryType{Library::Dictionary, {Library::Int, type}};
  }
  return type;
}

Type escaping(const Type& type) {
  const auto* function = type.as<FunctionType>();
  if (function == nullptr || function->convention == Convention::C ||
      function->convention == Convention::Thin) {
    return type;
  }
  FunctionType escapes = *function;
  escapes.escaping = true;
  return escapes;
}

std::vector<Decl> drawFunctionTypeUse(Context& context) {
  const TypePosition position = context.pick(context.policy.functionTypes.positions);
  if (position < TypePosition::MethodParameter) return {functionUsing(context, {}, position)};
  if (position > TypePosition::MethodParameter) return {declarationUsing(context, position)};
  const Host host = drawHost(context, {.shared = true});
  return place(context, host, {functionUsing(context, host.scope, position)});
}

}  // namespace wrtcheck::generators

#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/members.h"
#include "generators/signature/grammar/topics.h"

// The topics with `@differentiable` on one declaration.
namespace wrtcheck::generators {

using namespace ast;

namespace {

Decl attributed(Context& context, Member member) {
  addAttributes(context, member);
  if (member.decl.as<FunctionDecl>() != nullptr &&
      context.chance(context.policy.members.mainActor)) {
    member.decl.attributes.emplace_back(PlainAttribute::MainActor);
  }
  return std::move(member.decl);
}

Decl marked(Decl decl) {
  decl.attributes.emplace_back(DifferentiableAttribute{});
  return decl;
}

}  // namespace

std::vector<Decl> drawFunction(Context& context) {
  return {attributed(context, drawFreeFunction(context, {}, Role::Alone))};
}

std::vector<Decl> drawMemberOfType(Context& context, MemberKind kind) {
  if (kind == MemberKind::Property) {
    if (const Accessors form = context.pick(context.policy.members.accessors);
        form >= Accessors::Stored) {
      const Host host = drawHost(context, {.stores = true});
      return place(context, host, {attributed(context, drawStoredProperty(context, host, form))});
    }
  }
  Host host = drawHost(context);
  Decl member = attributed(context, drawMember(context, host, kind, Role::Alone));
  return place(context, host, {std::move(member)});
}

std::vector<Decl> drawLocalFunction(Context& context) {
  context.avoid(Feature::AccessLevels);
  Signature outer;
  Scope scope;
  if (context.chance(context.policy.members.genericOuter)) {
    const std::string name = "Outermost";
    outer = {.generics = {{{name, {Library::Differentiable}}}},
             .parameters = {labelled("seed", variable(name))}};
    scope = {.variables = {{variable(name), Certainty::Proven}}, .isGeneric = true};
  }
  Body body{{Statement{attributed(context, drawFreeFunction(context, scope, Role::Alone))}}};
  return {{"outer", FunctionDecl{std::move(outer), std::move(body)}}};
}

std::vector<Decl> drawMisplacedAttribute(Context& context) {
  const Type scalar = context.pick(context.policy.types.scalars);
  switch (context.pick(context.policy.members.wrongPlaces)) {
    case WrongPlace::Global:
      break;
    case WrongPlace::Type:
      return {marked(nominalDecl("Host", NominalKind::Struct, {}))};
    case WrongPlace::Alias:
      return {marked({"Host", TypeAliasDecl{scalar}})};
    case WrongPlace::Extension:
      return {marked(extensionDecl(scalar, {}))};
    case WrongPlace::EnumCase:
      return {
          nominalDecl("Host", NominalKind::Enum, {}, {marked({"full", EnumCaseDecl{{{scalar}}}})})};
    case WrongPlace::Deinit:
      return {nominalDecl("Host", NominalKind::Class, {}, {marked({"deinit", DeinitDecl{}})})};
  }
  return {marked({"p", VariableDecl{.type = scalar, .initializer = context.support.stub()}})};
}

// Without the module there is no Differentiable either, which leaves little to vary.
std::vector<Decl> drawWithoutImport(Context& context) {
  const Type scalar = context.pick(context.policy.types.scalars);
  Signature signature{.parameters = {labelled(parameterName(0), scalar)}, .result = scalar};
  if (!context.allows(Feature::FunctionTypes) || context.below(2) == 0) {
    return {marked(functionDecl(context, "f", signature))};
  }
  FunctionType type = typeOf(signature);
  type.differentiability = Differentiability::Reverse;
  return {functionDecl(context, "f", {.parameters = {labelled(parameterName(0), type)}})};
}

}  // namespace wrtcheck::generators

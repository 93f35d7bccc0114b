#include "generators/signature/grammar/members.h"

#include <tuple>
#include <utility>

#include "generators/signature/grammar/attributes.h"
#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

Modifiers drawModifiers(Context& context, const Host& host, MemberKind kind, Role role,
                        Scope& scope) {
  Modifiers modifiers;
  if (kind != MemberKind::Initializer) modifiers = drawReceiver(context, host);
  if (kind != MemberKind::Method) modifiers.selfAccess = SelfAccess::Default;
  if (role == Role::Restated) {
    if (host.kind == NominalKind::Class && modifiers.membership == Membership::Static) {
      modifiers.membership = Membership::Class;
    }
    return modifiers;
  }
  modifiers.access = drawAccess(context, scope);
  modifiers.isFinal = host.kind == NominalKind::Class && kind != MemberKind::Initializer &&
                      modifiers.membership != Membership::Static &&
                      context.chance(context.policy.members.finalMember);
  return modifiers;
}

void makeInitializer(Context& context, Host& host, Member& member) {
  InitializerDecl initializer{member.draft.signature,
                              context.chance(context.policy.members.failable), Body{}};
  if (!host.isReference()) {
    std::ignore = context.support.stub();
    initializer.body = assigningSelf();
  } else if (initializer.signature.parameters.empty()) {
    // In an extension it would redeclare the implicit `init()`, and in a subclass override it.
    host.inBody = true;
    if (host.recipe->nominal == Nominal::Subclass) host.recipe = {Nominal::Class};
  } else if (!host.inBody) {
    initializer.body = Body{{Statement{delegation()}}};
    member.decl.modifiers.isConvenience = host.kind == NominalKind::Class;
  }
  member.decl.name = "init";
  member.decl.node = std::move(initializer);
}

std::vector<Accessor> drawAccessors(Context& context, const Host& host, const Member& member,
                                    Role role) {
  const MemberPolicy& policy = context.policy.members;
  const Accessors form = context.pick(policy.accessors, [&](Accessors each) {
    return each <= (role == Role::Alone ? Accessors::Read : Accessors::GetSet);
  });
  if (form == Accessors::Read) return {{.kind = AccessorKind::Read, .body = trapping()}};

  const bool mayMutate = role == Role::Alone && !host.isReference() && member.draft.self;
  Accessor getter{.kind = AccessorKind::Get, .body = returning(context.support.stub())};
  if (mayMutate && context.chance(policy.oddSelfAccess)) getter.selfAccess = SelfAccess::Mutating;
  if (form == Accessors::Get) {
    if (role == Role::Alone) getter.effects = drawEffects(context, member.scope, false);
    return {getter};
  }
  if (form == Accessors::GetModify) {
    return {getter, {.kind = AccessorKind::Modify, .body = trapping()}};
  }
  Accessor setter{.kind = AccessorKind::Set, .body = Body{}};
  if (mayMutate && context.chance(policy.oddSelfAccess))
    setter.selfAccess = SelfAccess::Nonmutating;
  return {getter, setter};
}

void append(std::vector<Attribute>& list, const std::vector<Attribute>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

Decl functionDecl(Context& context, std::string name, Signature signature) {
  Body body = bodyReturning(context, signature.result);
  return {std::move(name), FunctionDecl{std::move(signature), std::move(body)}};
}

Member drawFreeFunction(Context& context, Scope scope, Role role) {
  const Access access = drawAccess(context, scope);
  Draft draft = drawSignature(context, scope, {.role = role});
  Decl decl = functionDecl(context, "f", draft.signature);
  decl.modifiers.access = access;
  return {std::move(decl), std::move(scope), std::move(draft)};
}

Member drawMember(Context& context, Host& host, MemberKind kind, Role role) {
  Scope scope = host.scope;
  scope.mayIntroduce = kind != MemberKind::Property;
  const Modifiers modifiers = drawModifiers(context, host, kind, role, scope);
  Draft draft = drawSignature(
      context, scope,
      {kind, role, modifiers.selfAccess == SelfAccess::Mutating, host.kind == NominalKind::Class});
  if (kind != MemberKind::Initializer) draft.self = selfOf(host, modifiers);

  Member member{
      {.name = "f", .node = {}, .modifiers = modifiers}, std::move(scope), std::move(draft)};
  const Signature& signature = member.draft.signature;
  switch (kind) {
    case MemberKind::Method:
      member.decl.node = FunctionDecl{signature, bodyReturning(context, signature.result)};
      break;
    case MemberKind::Initializer:
      makeInitializer(context, host, member);
      break;
    case MemberKind::Property:
      member.decl.name = "p";
      member.decl.node = VariableDecl{.type = signature.result,
                                      .accessors = drawAccessors(context, host, member, role)};
      break;
    case MemberKind::Subscript:
      member.decl.name = "subscript";
      member.decl.node = SubscriptDecl{signature, drawAccessors(context, host, member, role)};
      break;
  }
  return member;
}

Member drawStoredProperty(Context& context, const Host& host, Accessors form) {
  Scope scope = host.scope;
  scope.mayIntroduce = false;
  const Access access = drawAccess(context, scope);
  Draft draft = drawSignature(context, scope, {.kind = MemberKind::Property});
  draft.self = host.standing;
  VariableDecl property{draft.signature.result, form == Accessors::Constant};
  if (host.isReference()) property.initializer = context.support.stub();
  if (form == Accessors::Observed)
    property.accessors = {{.kind = AccessorKind::DidSet, .body = Body{}}};
  return {{"p", std::move(property), {}, {.access = access}}, std::move(scope), std::move(draft)};
}

void addAttributes(Context& context, Member& member) {
  std::vector<Accessor>* accessors = accessorsOf(member.decl);
  const StorageSpot spot = accessors == nullptr || accessors->empty()
                               ? StorageSpot::Declaration
                               : context.pick(context.policy.members.spots);
  if (spot == StorageSpot::Declaration || spot == StorageSpot::DeclarationAndFirst) {
    append(member.decl.attributes, drawAttributes(context, member.scope, member.draft));
  }
  if (spot == StorageSpot::Declaration) return;
  for (Accessor& accessor : *accessors) {
    const Accessor& chosen = spot == StorageSpot::Last ? accessors->back() : accessors->front();
    if (spot != StorageSpot::Each && &accessor != &chosen) continue;
    const Draft draft = accessor.kind == AccessorKind::Set ? setterOf(member.draft) : member.draft;
    append(accessor.attributes, drawAttributes(context, member.scope, draft));
  }
}

Draft setterOf(const Draft& getter) {
  Draft setter = getter;
  Signature& signature = setter.signature;
  signature.parameters.insert(signature.parameters.begin(),
                              {"", "newValue", {std::exchange(signature.result, {})}});
  setter.standings.insert(setter.standings.begin(), Standing::Conforming);
  return setter;
}

}  // namespace wrtcheck::generators

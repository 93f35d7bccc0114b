#include "generators/signature/grammar/hosts.h"

#include <iterator>
#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/types.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

// Mostly bounds a type variable of the host, on the extension or for the attribute. Returns whether
// it did.
bool drawHostBound(Context& context, Host& host, const Type& subject) {
  Scope& scope = host.scope;
  scope.isGeneric = true;
  if (!context.chance(context.policy.members.boundHost)) {
    scope.variables.push_back({subject, Certainty::None});
    return false;
  }
  drawBound(context, scope, subject, Certainty::Assumed);
  scope.mayExport = false;  // The bound may name an internal type.
  host.where = std::exchange(scope.generics.where, {});
  // Only an extension has a `where` clause of its own.
  host.inBody = host.inBody && host.where.empty();
  return true;
}

void drawNominalHost(Context& context, Host& host, const HostNeeds& needs) {
  const Nominal nominal = context.pick(context.policy.members.nominals, [&](Nominal each) {
    return !needs.stores || each == Nominal::Struct || each == Nominal::PlainStruct ||
           kindOf(each) == NominalKind::Class;
  });
  host.recipe = drawRecipe(context, nominal);
  host.kind = kindOf(nominal);
  host.inBody = needs.stores || (!needs.shared && context.chance(context.policy.members.inBody));
  if (isPlain(nominal)) host.standing = Standing::Plain;

  const Type parameter = variable(std::string(supportParameter));
  if (nominal == Nominal::Constrained) {
    host.scope.isGeneric = true;
    host.scope.variables.push_back({parameter, Certainty::Proven});
  } else if (isGeneric(nominal)) {
    const bool bounded = drawHostBound(context, host, parameter);
    if (!bounded && nominal == Nominal::Conditional) host.standing = Standing::Plain;
  }
  if (!needs.stores && !host.isReference() && host.standing == Standing::Conforming) {
    // Assumed will do, and keeps `Self.TangentVector` out of bodies that are yet to derive it.
    host.scope.variables.push_back({SelfType{}, Certainty::Assumed, true});
  }
}

void drawContainerHost(Context& context, Host& host) {
  const Library container = context.pick(context.policy.members.containers);
  host.extended = container;
  if (container == Library::Optional) host.kind = NominalKind::Enum;
  if (!drawHostBound(context, host, variable(std::string(genericParameterName(container, 0))))) {
    host.standing = Standing::Plain;
  }
}

void drawProtocolHost(Context& context, Host& host) {
  const ProtocolForm form = context.pick(context.policy.members.protocols);
  host.kind = NominalKind::Protocol;
  host.extended = context.support.protocol(form);
  host.scope.isGeneric = true;
  if (form == ProtocolForm::Container) {
    host.standing = Standing::Plain;
    drawHostBound(context, host, memberOf(SelfType{}, supportAssociatedType));
  } else if (form == ProtocolForm::Marker) {
    if (!drawHostBound(context, host, SelfType{})) host.standing = Standing::Plain;
  } else {
    host.scope.variables.push_back({SelfType{}, Certainty::Proven});
  }
}

}  // namespace

Host drawHost(Context& context, const HostNeeds& needs) {
  Host host;

  switch (needs.stores ? HostForm::Nominal : context.pick(context.policy.members.hosts)) {
    case HostForm::Nominal:
      drawNominalHost(context, host, needs);
      break;
    case HostForm::Library:
      host.extended = context.pick(context.policy.types.scalars);
      break;
    case HostForm::Container:
      drawContainerHost(context, host);
      break;
    case HostForm::Protocol:
      drawProtocolHost(context, host);
      break;
  }
  return host;
}

std::vector<Decl> place(Context& context, const Host& host, std::vector<Decl> members) {
  if (host.recipe && host.inBody) {
    std::vector<Decl> declarations = context.support.unshared(*host.recipe, "Host");
    std::move(members.begin(), members.end(), std::back_inserter(*membersOf(declarations.front())));
    return declarations;
  }
  const Type extended = host.recipe ? context.support.nominal(*host.recipe) : host.extended;
  return {{"", ExtensionDecl{extended, {}, host.where, std::move(members)}}};
}

Type sharedType(Context& context, const Host& host) {
  if (host.kind == NominalKind::Protocol) return SelfType{};
  if (host.recipe) {
    std::vector<Type> arguments;
    if (isGeneric(host.recipe->nominal)) arguments = {variable(std::string(supportParameter))};
    return context.support.nominal(*host.recipe, std::move(arguments));
  }
  const Library library = host.extended.as<LibraryType>()->name;
  const std::string parameter(genericParameterName(library, 0));
  return parameter.empty() ? host.extended : applied(library, {variable(parameter)});
}

Modifiers drawReceiver(Context& context, const Host& host) {
  const Receiver receiver = context.pick(context.policy.members.receivers, [&](Receiver each) {
    if (each == Receiver::Class) return host.kind == NominalKind::Class;
    return each != Receiver::Mutating || !host.isReference();
  });
  Modifiers modifiers;
  if (receiver == Receiver::Static) modifiers.membership = Membership::Static;
  if (receiver == Receiver::Class) modifiers.membership = Membership::Class;
  if (receiver == Receiver::Mutating) modifiers.selfAccess = SelfAccess::Mutating;
  if (receiver == Receiver::Borrowing) modifiers.selfAccess = SelfAccess::Borrowing;
  if (receiver == Receiver::Consuming) modifiers.selfAccess = SelfAccess::Consuming;
  return modifiers;
}

std::optional<Standing> selfOf(const Host& host, const Modifiers& modifiers) {
  if (modifiers.membership != Membership::Instance) return std::nullopt;
  return host.standing;
}

Access drawAccess(Context& context, Scope& scope) {
  const Access access = context.pick(context.policy.members.access, [&](Access each) {
    return each != Access::Public || scope.mayExport;
  });
  scope.exported = access == Access::Public;
  return access;
}

}  // namespace wrtcheck::generators

#include "oracles/reference/mangling/canonical.h"

#include <tuple>

#include "oracles/reference/conformance.h"
#include "oracles/reference/mangling/generics.h"
#include "oracles/reference/mangling/mangling.h"

namespace wrtcheck::mangling {
namespace {

using ast::Library;
using ast::Ownership;
using ast::Type;

Type withEscaping(const Type& closure, bool escaping) {
  ast::FunctionType function = *closure.as<ast::FunctionType>();
  function.escaping = escaping;
  return function;
}

bool isProtocolName(const ast::Lookup& lookup, const Type& type) {
  return lookup.nominalKind(type) == ast::NominalKind::Protocol || type.is(Library::Any);
}

// `any P.Type` is an existential of one metatype.
Type normalizedExistential(const ast::Lookup& lookup, const std::vector<Type>& constraints) {
  std::vector<Type> parts;
  for (const Type& constraint : constraints) {
    if (const auto* metatype = constraint.as<ast::Metatype>()) {
      return ast::ExistentialType{
          {ast::Metatype{normalizedExistential(lookup, {metatype->instance})}}};
    }
    const auto* nested = constraint.as<ast::ExistentialType>();
    if (nested != nullptr && constraints.size() == 1) return normalized(lookup, constraint);
    const Type part = nested != nullptr ? normalized(lookup, constraint) : constraint;
    const std::vector<Type> more = nested != nullptr ? children(part) : std::vector<Type>(1, part);
    parts.insert(parts.end(), more.begin(), more.end());
  }
  for (Type& part : parts) {
    if (!isProtocolName(lookup, part)) part = normalized(lookup, part);
  }
  // AnyObject stays beside a protocol that implies it, but not beside a class.
  const bool saysAnyObject = std::erase(parts, Type(Library::AnyObject)) != 0;
  parts = minimalConstraints(lookup, parts);
  if (saysAnyObject && (parts.empty() || !reference::isClassOrActor(lookup, parts.front()))) {
    parts.emplace(parts.begin(), Library::AnyObject);
  }
  return parts.empty() ? Type(Library::Any) : ast::ExistentialType{parts};
}

ast::Effects normalizedEffects(ast::Effects effects) {
  if (effects.throwing == ast::Throwing::Rethrows) effects.throwing = ast::Throwing::Throws;
  if (!effects.thrown) return effects;
  if (effects.thrown->is(Library::Never)) return {.async = effects.async};
  if (effects.thrown == Type(ast::ExistentialType{{Library::Error}})) effects.thrown.reset();
  return effects;
}

Type normalizedFunction(const ast::Lookup& lookup, const ast::FunctionType& written) {
  ast::FunctionType function = *mapChildren(written, [&](const Type& child) {
                                  return normalized(lookup, child);
                                }).as<ast::FunctionType>();
  function.escaping = false;
  function.repeatedDifferentiability.reset();
  function.effects = normalizedEffects(function.effects);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    ast::ParameterType& parameter = function.parameters[i];
    if (maySayEscaping(parameter)) {
      parameter.type = withEscaping(parameter.type, !isNonEscaping(written.parameters[i]));
    }
    parameter.escapingAlias = parameter.ownershipLast = false;
  }
  return function;
}

ast::ParameterType parameterAsMangled(ast::ParameterType parameter) {
  Ownership& ownership = parameter.ownership;
  if (ownership == Ownership::Borrowing) ownership = Ownership::Default;
  if (ownership == Ownership::Consuming) ownership = Ownership::Owned;
  if (parameter.sending && ownership != Ownership::Inout) ownership = Ownership::Default;
  const auto* closure = parameter.type.as<ast::FunctionType>();
  if (closure != nullptr && closure->convention != ast::Convention::Default) {
    parameter.autoclosure = false;
    parameter.type = withEscaping(parameter.type, false);
  }
  return parameter;
}

}  // namespace

Type normalized(const ast::Lookup& lookup, const Type& reduced) {
  if (reduced.as<ast::UnknownType>() != nullptr) reference::requireKnown(reduced);
  if (const auto* function = reduced.as<ast::FunctionType>()) {
    return normalizedFunction(lookup, *function);
  }
  if (const auto* any = reduced.as<ast::ExistentialType>()) {
    return normalizedExistential(lookup, any->constraints);
  }
  if (reduced.as<ast::OpaqueType>() != nullptr) return reduced;
  // Written without `any`, a protocol and its metatypes are existentials all the same.
  Type instance = reduced;
  while (const auto* metatype = instance.as<ast::Metatype>()) instance = Type(metatype->instance);
  if (isProtocolName(lookup, instance)) return normalizedExistential(lookup, {reduced});
  return mapChildren(reduced, [&](const Type& child) { return normalized(lookup, child); });
}

bool maySayEscaping(const ast::ParameterType& parameter) {
  const auto* closure = parameter.type.as<ast::FunctionType>();
  return closure != nullptr && closure->convention != ast::Convention::Thin &&
         closure->convention != ast::Convention::C && !parameter.variadic &&
         parameter.ownership != Ownership::Inout;
}

bool isNonEscaping(const ast::ParameterType& parameter) {
  return maySayEscaping(parameter) && !parameter.escapingAlias &&
         !parameter.type.as<ast::FunctionType>()->escaping;
}

void requireExpandable(const ast::Lookup& lookup, const Type& written) {
  std::ignore = contains(written, [&](const Type& part) {
    const ast::DeclRef* declaration = lookup.declaration(part);
    if (declaration == nullptr || declaration->decl().as<ast::TypeAliasDecl>() == nullptr) {
      return false;
    }
    // An argument escapes wherever the alias puts it, also where a written closure would not.
    const auto isFunction = [](const Type& each) {
      return each.as<ast::FunctionType>() != nullptr;
    };
    if (!contains(lookup.canonical(declaration->decl().as<ast::TypeAliasDecl>()->underlying,
                                   *declaration),
                  isFunction)) {
      return false;
    }
    for (const ast::Substitution& argument : lookup.substitutions(part)) {
      if (isFunction(lookup.canonical(argument.replacement, *declaration))) {
        throw reference::Undecidable("a function type is the argument of an alias for one");
      }
    }
    return false;
  });
}

Type asMangled(const Type& canonical) {
  Type type = mapChildren(canonical, asMangled);
  const auto* found = type.as<ast::FunctionType>();
  if (found == nullptr) return type;
  ast::FunctionType function = *found;
  for (ast::ParameterType& parameter : function.parameters) {
    parameter = parameterAsMangled(parameter);
  }
  return function;
}

}  // namespace wrtcheck::mangling

#include "oracles/reference/mangling/derivatives.h"

#include <algorithm>
#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/derivative_check.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/tangent.h"

namespace wrtcheck::mangling {
namespace {

using ast::Type;
using reference::Undecidable;

// An attribute for `original` that demands what holds in `place`. Parameters pair up by position.
ast::DifferentiableAttribute attributeLike(const ast::Lookup& lookup, const ast::DeclRef& place,
                                           const ast::DeclRef& original) {
  const std::vector<std::string> given = reference::allGenericParameters(lookup, place);
  const std::vector<std::string> own = reference::allGenericParameters(lookup, original);
  if (given.size() > own.size()) {
    throw Undecidable("the derivative has more generic parameters than its original");
  }
  std::vector<ast::Substitution> renaming;
  for (std::size_t i = 0; i < given.size(); ++i) {
    renaming.push_back({given[i], ast::GenericParameterType{own[i]}});
  }
  ast::DifferentiableAttribute attribute;
  for (const ast::Requirement& fact : reference::environmentOf(lookup, place).facts()) {
    attribute.where.push_back(
        {fact.kind, substitute(fact.subject, renaming), substitute(fact.constraint, renaming)});
  }
  return attribute;
}

Configuration registeredAt(const ast::Lookup& lookup, const ast::Site& site,
                           const ast::Differentiation& differentiation) {
  const auto& registration = std::get<ast::RegistrationSite>(site.node);
  const auto checked =
      reference::checkDerivative(lookup, site.place, registration, ast::Dialect::Shipped);
  for (const ast::DeclRef& candidate : registration.candidates) {
    if (!checked.registration || &candidate.decl() != checked.registration->original) continue;
    return {.original = candidate,
            .differentiation = differentiation,
            .attribute = attributeLike(lookup, site.place, candidate),
            .registered = {{site.place, checked.registration->kind}}};
  }
  throw Undecidable("its original cannot be found");
}

const ast::Expression* convertedValue(const ast::Lookup& lookup, const ast::Site& site) {
  const auto& conversion = std::get<ast::ConversionSite>(site.node);
  const ast::Decl& decl = site.place.decl();
  if (conversion.use == ast::ConversionSite::Use::Initializer) {
    return &std::get<ast::VariableDecl>(decl.node).initializer.value();
  }
  if (conversion.use == ast::ConversionSite::Use::Return) {
    if (bodyOf(decl) == nullptr) return nullptr;
    const auto& statement = bodyOf(decl)->statements.front().node;
    const auto* exit = std::get_if<ast::ReturnStatement>(&statement);
    return exit != nullptr ? &exit->value.value() : std::get_if<ast::Expression>(&statement);
  }
  const ast::Expression* found = nullptr;
  for (const ast::Parameter& parameter : signatureOf(decl)->parameters) {
    if (!parameter.defaultValue) continue;
    if (lookup.canonical(parameter.type.type, site.place) != conversion.to) continue;
    if (found != nullptr) return nullptr;
    found = &*parameter.defaultValue;
  }
  return found;
}

}  // namespace

std::vector<Configuration> configurationsAt(const ast::Lookup& lookup, const ast::Site& site,
                                            const ast::Legal& legal) {
  std::vector<Configuration> all;
  for (const ast::Differentiation& each : legal.functions) {
    if (const auto* attribute = site.as<ast::AttributeSite>()) {
      all.push_back({site.place, each, *attribute->attribute, true});
    } else if (site.as<ast::WitnessSite>() != nullptr) {
      all.push_back({relatedDeclarations(site, legal).at(0), each, {}, true});
    } else if (const auto* registration = site.as<ast::RegistrationSite>()) {
      if (registration->attribute->kind == ast::RegistrationAttribute::Kind::Derivative) {
        all.push_back(registeredAt(lookup, site, each));
      }
    }
  }
  std::erase_if(all, [](const auto& each) { return reference::isRequirement(each.original); });
  return all;
}

// Source: getOrSynthesizeTangentVectorStruct.
std::optional<Configuration> impliedConfiguration(const ast::Lookup& lookup,
                                                  const ast::DeclRef& property) {
  const ast::Decl& decl = property.decl();
  if (!isStored(decl) || property.owner() == nullptr || reference::isCalledOnType(decl) ||
      !differentiableAttributes(decl.attributes).empty()) {
    return std::nullopt;
  }
  for (ast::DeclRef place = property; !place.path.empty(); place = place.parent()) {
    const bool isExtension = place.decl().as<ast::ExtensionDecl>() != nullptr;
    if (!isExtension && reference::formalAccess(place) < ast::Access::Package) return std::nullopt;
  }
  const Type owner = lookup.declaredType(property.parent());
  const auto conformance = reference::findConformance(lookup, owner, ast::Library::Differentiable);
  if (!conformance || !conformance->body) return std::nullopt;
  const auto environment = reference::environmentOf(lookup, *conformance->body);
  if (tangentOf(environment, owner) !=
      Type(ast::MemberType{owner, std::string(ast::tangentVector)})) {
    return std::nullopt;
  }
  const std::vector<reference::Field> fields = tangentFields(environment, owner);
  if (std::none_of(fields.begin(), fields.end(),
                   [&](const reference::Field& field) { return field.name == decl.name; })) {
    return std::nullopt;
  }
  const auto getter = reducedFunction(environment, property, ast::AccessorKind::Get);
  return Configuration{
      property, differentiate(environment, getter, {reference::selfSlot}, ast::Dialect::Shipped),
      attributeLike(lookup, *conformance->body, property), true};
}

const ast::Decl* convertedFunction(const ast::Lookup& lookup, const ast::Site& site) {
  const auto* conversion = site.as<ast::ConversionSite>();
  if (conversion == nullptr || site.place.path.front()->as<ast::FunctionDecl>() == nullptr ||
      conversion->source != ast::ConversionSite::Source::FunctionReference) {
    return nullptr;
  }
  const ast::Expression* value = convertedValue(lookup, site);
  const auto* name = value != nullptr ? std::get_if<ast::NameExpression>(&value->node) : nullptr;
  if (name == nullptr) return nullptr;
  const std::vector<ast::DeclRef> found = lookup.globals(name->name);
  return found.size() == 1 ? &found.front().decl() : nullptr;
}

}  // namespace wrtcheck::mangling

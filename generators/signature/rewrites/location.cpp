#include "generators/signature/rewrites/location.h"

#include <algorithm>

#include "generators/signature/edits/parts.h"
#include "generators/signature/grammar/build.h"
#include "model/signature/candidates.h"
#include "model/signature/relatives.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

void addFunctionTypes(const DeclRef& ref, AtFunctionType at, std::vector<Location>& found) {
  if (const auto* function = at.type.as<FunctionType>()) {
    found.push_back({ref, at});
    for (std::size_t i = 0; i < function->parameters.size(); ++i)
      found.push_back({ref, AtTypeParameter{at, i}});
  }
  at.around.push_back(at.type);
  for (const Type& child : children(at.type))
    addFunctionTypes(ref, {child, at.around, at.value}, found);
}

bool isInProtocol(const DeclRef& member) {
  const auto* owner = member.owner()->as<NominalDecl>();
  return owner != nullptr && owner->kind == NominalKind::Protocol;
}

void addParts(const Lookup& lookup, const DeclRef& ref, std::vector<Location>& found) {
  const Decl& decl = ref.decl();
  found.push_back({ref, AtDeclaration{}});
  for (const AtAttribute& each : attributesOf(decl)) found.push_back({ref, each});
  if (const Signature* signature = signatureOf(decl)) {
    for (std::size_t i = 0; i < signature->parameters.size(); ++i)
      found.push_back({ref, AtParameter{i}});
  }
  const auto types = valueTypes(decl);
  for (std::size_t i = 0; i < types.size(); ++i) addFunctionTypes(ref, {*types[i], {}, i}, found);
  // A class's member has one base, and a requirement one in each protocol that it restates.
  for (const DeclRef& base : CandidateFinder(lookup).inherited(ref)) {
    if (decl.modifiers.isOverride || isInProtocol(base)) found.push_back({ref, AtOverride{base}});
    if (!isInProtocol(ref)) break;
  }
}

}  // namespace

std::vector<AtAttribute> attributesOf(const Decl& decl) {
  std::vector<AtAttribute> found;
  const auto add = [&](const std::vector<Attribute>& list, const Accessor* accessor) {
    for (const Attribute& each : list) {
      if (std::holds_alternative<DifferentiableAttribute>(each) ||
          std::holds_alternative<RegistrationAttribute>(each)) {
        found.push_back({&each, accessor});
      }
    }
  };
  add(decl.attributes, nullptr);
  if (const auto* accessors = accessorsOf(decl)) {
    for (const Accessor& accessor : *accessors) add(accessor.attributes, &accessor);
  }
  return found;
}

std::vector<Location> locationsOf(const Lookup& lookup) {
  std::vector<Location> found;
  for (const DeclRef& ref : allDeclarations(lookup.program())) {
    const Decl& decl = ref.decl();
    if (decl.as<ImportDecl>() == nullptr && decl.name != stubName) addParts(lookup, ref, found);
  }
  for (const Site& site : findSites(lookup)) {
    if (const auto* conversion = site.as<ConversionSite>())
      found.push_back({site.place, *conversion});
    const auto* witness = site.as<WitnessSite>();
    if (witness == nullptr) continue;
    const auto nearest = std::ranges::find_if_not(witness->candidates, isInProtocol);
    if (nearest == witness->candidates.end()) continue;
    for (const AtAttribute& each : attributesOf(witness->requirement.decl()))
      found.push_back({*nearest, AtWitness{witness->requirement, each, site.place}});
  }
  return found;
}

}  // namespace wrtcheck::generators

#include "generators/signature/rewrites/type_scope.h"

#include <algorithm>

#include "generators/signature/edits/parts.h"
#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

std::vector<Requirement> assumedBy(const Attribute* attribute) {
  const auto* marker = std::get_if<DifferentiableAttribute>(attribute);
  return marker != nullptr ? marker->where : std::vector<Requirement>{};
}

}  // namespace

TypeScope::TypeScope(const Lookup& lookup, const DeclRef& place, const Attribute* attribute)
    : lookup_(lookup), place_(place), bounds_(lookup, place, assumedBy(attribute)) {}

Type TypeScope::canonical(const Type& type) const { return lookup_.canonical(type, place_); }

bool TypeScope::conforms(const Type& type) const {
  const auto implies = [&](const Type& each) {
    return bounds_.holds(conformance(each, Library::Differentiable));
  };
  if (const auto* opaque = type.as<OpaqueType>())
    return std::ranges::any_of(opaque->constraints, implies);
  return implies(type);
}

bool TypeScope::hasTangent(const Type& type) const {
  return std::ranges::any_of(leavesOf(type), [&](const Type& leaf) { return conforms(leaf); });
}

WrtSet TypeScope::impliedWrt(bool ofSetter) const {
  const Decl& decl = place_.decl();
  WrtSet wrt;
  if (place_.owner() != nullptr && decl.modifiers.membership == Membership::Instance &&
      decl.as<InitializerDecl>() == nullptr) {
    wrt.self = conforms(lookup_.selfType(place_).value_or(Type{}));
  }
  if (const Type* value = resultOf(decl); value != nullptr && ofSetter)
    wrt.newValue = conforms(canonical(*value));
  const Signature* signature = signatureOf(decl);
  for (std::size_t i = 0; signature != nullptr && i < signature->parameters.size(); ++i) {
    if (conforms(canonical(signature->parameters[i].type.type))) wrt.parameters.insert(i);
  }
  return wrt;
}

WrtSet TypeScope::wrtOf(const AtAttribute& attribute) const {
  const bool ofSetter =
      attribute.accessor != nullptr && attribute.accessor->kind == AccessorKind::Set;
  const std::vector<WrtEntry>& clause = wrtClauseOf(*attribute.attribute);
  if (clause.empty()) return impliedWrt(ofSetter);

  std::vector<std::string> names;
  if (ofSetter) {
    const std::string& own = attribute.accessor->valueName;
    names.push_back(own.empty() ? "newValue" : own);
  }
  if (const Signature* signature = signatureOf(place_.decl())) {
    for (const Parameter& each : signature->parameters) names.push_back(each.name);
  }
  WrtSet wrt{.self = std::ranges::count(clause, WrtEntry(WrtSelf{})) > 0};
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(clause, WrtEntry(WrtIndex{i})) == 0 &&
        std::ranges::count(clause, WrtEntry(WrtName{names[i]})) == 0) {
      continue;
    }
    if (ofSetter && i == 0) {
      wrt.newValue = true;
    } else {
      wrt.parameters.insert(ofSetter ? i - 1 : i);
    }
  }
  return wrt;
}

std::vector<Type> leavesOf(const Type& type) {
  if (type.as<TupleType>() == nullptr) return {type};
  std::vector<Type> leaves;
  for (const Type& element : children(type)) {
    for (const Type& leaf : leavesOf(element)) leaves.push_back(leaf);
  }
  return leaves;
}

const std::vector<WrtEntry>& wrtClauseOf(const Attribute& attribute) {
  const auto* marker = std::get_if<DifferentiableAttribute>(&attribute);
  return marker != nullptr ? marker->wrt : std::get<RegistrationAttribute>(attribute).wrt;
}

std::vector<WrtEntry> clauseFor(const WrtSet& wrt, const Decl& decl) {
  std::vector<WrtEntry> clause;
  if (wrt.self) clause.emplace_back(WrtSelf{});
  for (const std::size_t position : wrt.parameters) {
    const std::string& name = signatureOf(decl)->parameters[position].name;
    clause.push_back(name.empty() ? WrtEntry(WrtIndex{static_cast<std::uint32_t>(position)})
                                  : WrtName{name});
  }
  return clause;
}

const Type* resultOf(const Decl& decl) {
  if (const auto* variable = decl.as<VariableDecl>())
    return variable->type ? &*variable->type : nullptr;
  const Signature* signature = signatureOf(decl);
  if (signature == nullptr) return nullptr;
  if (linearMapElement(decl) == nullptr) return &signature->result;
  return &signature->result.as<TupleType>()->elements.front().type;
}

const TupleElement* linearMapElement(const Decl& decl) {
  const auto isDerivative = [](const RegistrationAttribute* each) {
    return each->kind == RegistrationAttribute::Kind::Derivative;
  };
  const Signature* signature = signatureOf(decl);
  const auto* pair = signature != nullptr ? signature->result.as<TupleType>() : nullptr;
  if (pair == nullptr || pair->elements.size() != 2 ||
      std::ranges::none_of(registrations(decl), isDerivative)) {
    return nullptr;
  }
  return &pair->elements.back();
}

}  // namespace wrtcheck::generators

#include <algorithm>

#include "generators/signature/edits/passes.h"
#include "generators/signature/edits/simpler_types.h"
#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

// What a derived conformance or a library protocol asks of these is met by Float, if by anything.
bool takesOnlyFloat(const DeclRef& ref) {
  const Decl& decl = ref.decl();
  return ref.owner() != nullptr && !inheritedOf(*ref.owner())->empty() &&
         ((isStored(decl) && !isAttributed(decl)) || decl.as<EnumCaseDecl>() != nullptr);
}

bool hasFixedTypes(const Decl& decl) { return decl.name == stubName || mayWitnessLibrary(decl); }

void collectNodes(const Type& type, std::vector<Type>& nodes) {
  const bool known = std::find(nodes.begin(), nodes.end(), type) != nodes.end();
  if (known) return;
  nodes.push_back(type);
  if (type.as<ExistentialType>() != nullptr || type.as<OpaqueType>() != nullptr) return;
  for (const Type& child : children(type)) collectNodes(child, nodes);
}

Type replaced(const Type& type, const Type& from, const Type& to) {
  if (type == from) return to;
  if (type.as<ExistentialType>() != nullptr || type.as<OpaqueType>() != nullptr) return type;
  const auto* member = type.as<MemberType>();
  const auto* declared = type.as<DeclaredType>();
  if (declared != nullptr && declared->parent == from) {
    return declared->name == tangentVector ? memberOf(to, tangentVector) : type;
  }
  if (member != nullptr && member->base == from && to.is(Library::Float)) return to;
  return mapChildren(type, [&](const Type& child) { return replaced(child, from, to); });
}

// One type in all signatures at once, which keeps derivatives and conversions in step.
void replaceEverywhere(CaseShrinker& shrinker, const std::vector<DeclId>& ids, const Type& from,
                       const Type& to) {
  shrinker.propose([&](CaseEdit& edit) {
    for (const DeclId id : ids) {
      for (Type* type : valueTypes(edit[id])) *type = replaced(*type, from, to);
    }
  });
}

void simplifyRepeatedTypes(CaseShrinker& shrinker, const std::vector<DeclId>& ids) {
  std::vector<Type> nodes;
  for (const DeclId id : ids) {
    for (const Type* type : valueTypes(shrinker[id])) collectNodes(*type, nodes);
  }
  const Lookup& lookup = shrinker.lookup();
  for (const Type& node : nodes) {
    if (node.as<GenericParameterType>() != nullptr) continue;
    const DeclRef* declared = lookup.declaration(node);
    if (declared != nullptr && declared->decl().as<TypeAliasDecl>() != nullptr) {
      const Type meaning = lookup.canonical(node, *declared);
      if (meaning.as<UnknownType>() == nullptr) replaceEverywhere(shrinker, ids, node, meaning);
    }
    const bool thrown = declared != nullptr && inheritedOf(declared->decl()) != nullptr &&
                        std::count(inheritedOf(declared->decl())->begin(),
                                   inheritedOf(declared->decl())->end(), Type(Library::Error)) > 0;
    if (thrown) continue;
    for (const Type& simpler : simplerAtTop(node)) replaceEverywhere(shrinker, ids, node, simpler);
  }
}

void simplifyOneType(CaseShrinker& shrinker, DeclId id, std::size_t position) {
  const Type& type = *valueTypes(shrinker[id])[position];
  std::vector<Type> options = simplerAnywhere(type);
  if (takesOnlyFloat(shrinker.ref(id))) options = {Library::Float};
  for (const Type& simpler : options) {
    shrinker.proposeForFamily(id, [&](Decl& decl) {
      if (Type* own = valueTypes(decl).at(position); *own == type) *own = simpler;
    });
  }
}

void dropResult(Decl& decl) {
  auto* function = decl.as<FunctionDecl>();
  if (function == nullptr || function->signature.result.isVoid() || !hasOnlyPlaceholders(decl))
    return;
  function->signature.result = {};
  function->signature.sendingResult = false;
  if (function->body) function->body = Body{};
}

}  // namespace

void simplifyTypes(CaseShrinker& shrinker) {
  std::vector<DeclId> free;
  for (DeclId id = 0; id < shrinker.size(); ++id) {
    if (!hasFixedTypes(shrinker[id]) && !takesOnlyFloat(shrinker.ref(id))) free.push_back(id);
  }
  simplifyRepeatedTypes(shrinker, free);
  for (DeclId id = 0; id < shrinker.size() && !shrinker.stopped(); ++id) {
    if (hasFixedTypes(shrinker[id])) continue;
    for (std::size_t i = 0; i < valueTypes(shrinker[id]).size(); ++i)
      simplifyOneType(shrinker, id, i);
    shrinker.proposeForFamily(id, dropResult);
  }
}

}  // namespace wrtcheck::generators

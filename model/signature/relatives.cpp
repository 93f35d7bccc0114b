#include "model/signature/relatives.h"

#include <algorithm>

namespace wrtcheck::ast {

bool isMarkedDifferentiable(const Decl& decl) {
  if (!differentiableAttributes(decl.attributes).empty()) return true;
  const auto* accessors = accessorsOf(decl);
  return accessors != nullptr &&
         std::any_of(accessors->begin(), accessors->end(), [](const Accessor& each) {
           return !differentiableAttributes(each.attributes).empty();
         });
}

std::vector<Type> typeAndSuperclasses(const Lookup& lookup, const Type& type) {
  constexpr std::size_t maxDepth = 256;  // It ends circular inheritance.
  std::vector<Type> chain{type};
  while (chain.size() < maxDepth) {
    const std::optional<Type> next = lookup.superclass(chain.back());
    if (!next || lookup.declaration(*next) == lookup.declaration(type)) break;
    chain.push_back(*next);
  }
  return chain;
}

std::vector<Type> reachableProtocols(const Lookup& lookup, const Type& type) {
  std::vector<Type> all;
  for (const Type& ancestor : typeAndSuperclasses(lookup, type)) {
    for (const DeclRef& body : lookup.conformingBodies(ancestor)) {
      for (const Type& protocol : lookup.declaredProtocols(body)) {
        if (std::find(all.begin(), all.end(), protocol) == all.end()) all.push_back(protocol);
      }
    }
  }
  return all;
}

std::vector<DeclRef> visibleMembers(const Lookup& lookup, const Type& type, std::string_view name) {
  std::vector<DeclRef> found;
  for (const Type& ancestor : typeAndSuperclasses(lookup, type)) {
    found = lookup.members(ancestor, name);
    if (!found.empty()) return found;
  }
  for (const Type& protocol : reachableProtocols(lookup, type)) {
    for (const DeclRef& member : lookup.members(protocol, name)) found.push_back(member);
  }
  return found;
}

bool hasHiddenMembers(const Lookup& lookup, const Type& type) {
  for (const Type& ancestor : typeAndSuperclasses(lookup, type)) {
    if (lookup.declaration(ancestor) == nullptr) return true;
    for (const DeclRef& body : lookup.conformingBodies(ancestor)) {
      for (const Type& entry : lookup.inherited(body)) {
        if (entry.as<UnknownType>() != nullptr) return true;
      }
    }
  }
  return false;
}

bool isVisibleIn(const DeclRef& ref, const SourceFile& file) {
  return ref.file == &file || std::ranges::none_of(ref.path, [](const Decl* decl) {
           return decl->modifiers.access == Access::Private ||
                  decl->modifiers.access == Access::FilePrivate;
         });
}

}  // namespace wrtcheck::ast

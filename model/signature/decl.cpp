#include "model/signature/decl.h"

#include <algorithm>
#include <utility>

namespace wrtcheck::ast {

template <class Node>
Nodes<Node>::Nodes() = default;
template <class Node>
Nodes<Node>::Nodes(std::vector<Node> nodes) : std::vector<Node>(std::move(nodes)) {}
template <class Node>
Nodes<Node>::Nodes(std::initializer_list<Node> nodes) : std::vector<Node>(nodes) {}
template <class Node>
Nodes<Node>::Nodes(const Nodes& other) = default;
template <class Node>
Nodes<Node>::Nodes(Nodes&& other) noexcept = default;
template <class Node>
Nodes<Node>& Nodes<Node>::operator=(const Nodes& other) = default;
template <class Node>
Nodes<Node>& Nodes<Node>::operator=(Nodes&& other) noexcept = default;
template <class Node>
Nodes<Node>::~Nodes() = default;
template <class Node>
bool Nodes<Node>::operator==(const Nodes& other) const {
  return std::equal(this->begin(), this->end(), other.begin(), other.end());
}

template struct Nodes<Decl>;
template struct Nodes<Expression>;
template struct Nodes<Statement>;

namespace {

template <class AnyDecl>
auto* signatureIn(AnyDecl& decl) {
  if (auto* function = decl.template as<FunctionDecl>()) return &function->signature;
  if (auto* initializer = decl.template as<InitializerDecl>()) return &initializer->signature;
  auto* subscript = decl.template as<SubscriptDecl>();
  return subscript != nullptr ? &subscript->signature : nullptr;
}

template <class AnyDecl>
auto* membersIn(AnyDecl& decl) {
  if (auto* nominal = decl.template as<NominalDecl>()) return &nominal->members;
  auto* extension = decl.template as<ExtensionDecl>();
  return extension != nullptr ? &extension->members : nullptr;
}

template <class AnyDecl>
auto* accessorsIn(AnyDecl& decl) {
  if (auto* variable = decl.template as<VariableDecl>()) return &variable->accessors;
  auto* subscript = decl.template as<SubscriptDecl>();
  return subscript != nullptr ? &subscript->accessors : nullptr;
}

}  // namespace

const Signature* signatureOf(const Decl& decl) { return signatureIn(decl); }
Signature* signatureOf(Decl& decl) { return signatureIn(decl); }
const std::vector<Decl>* membersOf(const Decl& decl) { return membersIn(decl); }
std::vector<Decl>* membersOf(Decl& decl) { return membersIn(decl); }
const std::vector<Accessor>* accessorsOf(const Decl& decl) { return accessorsIn(decl); }
std::vector<Accessor>* accessorsOf(Decl& decl) { return accessorsIn(decl); }

const Generics* genericsOf(const Decl& decl) {
  if (const Signature* signature = signatureOf(decl)) return &signature->generics;
  if (const auto* nominal = decl.as<NominalDecl>()) return &nominal->generics;
  const auto* alias = decl.as<TypeAliasDecl>();
  return alias != nullptr ? &alias->generics : nullptr;
}

const std::vector<Type>* inheritedOf(const Decl& decl) {
  if (const auto* nominal = decl.as<NominalDecl>()) return &nominal->inherited;
  if (const auto* associated = decl.as<AssociatedTypeDecl>()) return &associated->constraints;
  const auto* extension = decl.as<ExtensionDecl>();
  return extension != nullptr ? &extension->inherited : nullptr;
}

const Body* bodyOf(const Decl& decl) {
  if (const auto* function = decl.as<FunctionDecl>())
    return function->body ? &*function->body : nullptr;
  if (const auto* init = decl.as<InitializerDecl>()) return init->body ? &*init->body : nullptr;
  const auto* deinit = decl.as<DeinitDecl>();
  return deinit != nullptr ? &deinit->body : nullptr;
}

const Accessor* findAccessor(const Decl& decl, AccessorKind kind) {
  if (const auto* accessors = accessorsOf(decl)) {
    for (const Accessor& accessor : *accessors) {
      if (accessor.kind == kind) return &accessor;
    }
  }
  return nullptr;
}

bool isStored(const Decl& decl) {
  const auto* variable = decl.as<VariableDecl>();
  return variable != nullptr && std::all_of(variable->accessors.begin(), variable->accessors.end(),
                                            [](const Accessor& each) {
                                              return each.kind == AccessorKind::WillSet ||
                                                     each.kind == AccessorKind::DidSet;
                                            });
}

std::string fullName(const Decl& decl) {
  const Signature* signature = signatureOf(decl);
  if (signature == nullptr) return decl.name;
  std::string text = decl.name + "(";
  for (const Parameter& parameter : signature->parameters) {
    text += parameter.label.empty() ? "_" : parameter.label;
    text += ':';
  }
  return text + ")";
}

}  // namespace wrtcheck::ast

#include "model/signature/type.h"

#include <algorithm>
#include <utility>

namespace wrtcheck::ast {

namespace {

// Calls `visit` on each child of `node`, which may be const or not.
template <class Node, class Visit>
void eachChild(Node& node, const Visit& visit) {
  if constexpr (requires { node.parent; }) {
    if (node.parent) visit(*node.parent);
  }
  if constexpr (requires { node.arguments; }) {
    for (auto& argument : node.arguments) visit(argument);
  }
  if constexpr (requires { node.constraints; }) {
    for (auto& constraint : node.constraints) visit(constraint);
  }
  if constexpr (requires { node.elements; }) {
    for (auto& element : node.elements) visit(element.type);
  }
  if constexpr (requires { node.parameters; }) {
    for (auto& parameter : node.parameters) visit(parameter.type);
    if (node.effects.thrown) visit(*node.effects.thrown);
    visit(node.result);
  }
  if constexpr (requires { node.base; }) visit(node.base);
  if constexpr (requires { node.instance; }) visit(node.instance);
  if constexpr (requires { node.pattern; }) visit(node.pattern);
}

}  // namespace

struct Type::Storage {
  explicit Storage(TypeNode from) : node(std::move(from)), hash(node.index()) {
    const auto mix = [&](std::size_t part) { hash = (hash * 1'000'003) ^ part; };
    std::visit(
        [&](const auto& own) {
          if constexpr (requires { own.name; }) mix(std::hash<decltype(own.name)>()(own.name));
          // Void may or may not have a storage.
          eachChild(own,
                    [&](const Type& child) { mix(child.isVoid() ? 0 : child.storage_->hash); });
        },
        node);
  }
  TypeNode node;
  std::size_t hash;  // Of its shape and names. Generic contexts compare types by the million.
};

Type::Type() = default;
Type::Type(Library library) : Type(LibraryType{library}) {}
Type::Type(LibraryType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(DeclaredType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(GenericParameterType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(SelfType node) : storage_(std::make_shared<Storage>(node)) {}
Type::Type(MemberType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(TupleType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(FunctionType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(ExistentialType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(OpaqueType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(Metatype node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(PackType node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(MisplacedAttribute node) : storage_(std::make_shared<Storage>(std::move(node))) {}
Type::Type(UnknownType node) : storage_(std::make_shared<Storage>(std::move(node))) {}

const TypeNode& Type::node() const {
  static const TypeNode voidNode = TupleType{};
  return storage_ ? storage_->node : voidNode;
}

bool Type::is(Library library) const {
  const auto* type = as<LibraryType>();
  return type != nullptr && type->name == library;
}

bool Type::isVoid() const {
  const auto* tuple = as<TupleType>();
  return tuple != nullptr && tuple->elements.empty();
}

bool operator==(const Type& left, const Type& right) {
  if (left.storage_ == right.storage_) return true;
  if (left.storage_ && right.storage_ && left.storage_->hash != right.storage_->hash) return false;
  return left.node() == right.node();
}

Type arrayOf(Type element) {
  return LibraryType{Library::Array, {std::move(element)}, Sugar::Shorthand};
}

Type optionalOf(Type wrapped) {
  return LibraryType{Library::Optional, {std::move(wrapped)}, Sugar::Shorthand};
}

Type tupleOf(const std::vector<Type>& elements) {
  if (elements.size() == 1) return elements.front();
  TupleType tuple;
  for (const Type& element : elements) tuple.elements.push_back({element});
  return tuple;
}

std::vector<Type> children(const Type& type) {
  std::vector<Type> found;
  std::visit(
      [&](const auto& node) {
        eachChild(node, [&](const Type& child) { found.push_back(child); });
      },
      type.node());
  return found;
}

Type mapChildren(const Type& type, const std::function<Type(const Type&)>& replace) {
  return std::visit(
      [&](auto node) {
        bool any = false;
        eachChild(node, [&](Type& child) {
          child = replace(child);
          any = true;
        });
        return any ? Type(std::move(node)) : type;
      },
      type.node());
}

bool contains(const Type& type, const std::function<bool(const Type&)>& test) {
  bool found = test(type);
  std::visit(
      [&](const auto& node) {
        eachChild(node, [&](const Type& child) { found = found || contains(child, test); });
      },
      type.node());
  return found;
}

Type substitute(const Type& type, const std::vector<Substitution>& substitutions) {
  if (substitutions.empty()) return type;
  if (const auto* parameter = type.as<GenericParameterType>()) {
    // From the back, since an inner parameter hides an outer one of the same name.
    const auto found =
        std::find_if(substitutions.rbegin(), substitutions.rend(),
                     [&](const Substitution& each) { return each.parameter == parameter->name; });
    return found == substitutions.rend() ? type : found->replacement;
  }
  return mapChildren(type, [&](const Type& child) { return substitute(child, substitutions); });
}

}  // namespace wrtcheck::ast

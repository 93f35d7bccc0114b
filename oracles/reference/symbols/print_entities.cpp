#include "oracles/reference/symbols/printer.h"

namespace wrtcheck::symbols {
namespace {

// Whether the context follows after "of" rather than "in".
bool belongsToDeclaration(Kind kind) {
  return kind == Kind::DefaultArgumentInitializer || kind == Kind::Initializer ||
         kind == Kind::PropertyWrapperBackingInitializer ||
         kind == Kind::PropertyWrapperInitFromProjectedValue;
}

bool printsAsSignature(const Node& type) {
  if (type.is(Kind::DependentGenericType)) return printsAsSignature(type[1].unwrapped());
  return type.is(Kind::FunctionType) || type.is(Kind::NoEscapeFunctionType) ||
         type.is(Kind::CFunctionPointer) || type.is(Kind::ThinFunctionType);
}

}  // namespace

Printer::Entity Printer::describe(const Node& node) {
  const auto inClass = [&] { return node[0].is(Kind::Class); };
  const auto plain = [&](std::string_view role) {
    return Entity{&node, TypeStyle::none, false, role};
  };
  switch (node.kind()) {
    case Kind::Structure:
    case Kind::Class:
    case Kind::Enum:
    case Kind::Protocol:
    case Kind::TypeAlias:
      return {&node, TypeStyle::none, true};
    case Kind::Function:
      return {&node, TypeStyle::function, true};
    case Kind::BoundGenericFunction:
      return {&node[0], TypeStyle::function, true, {}, nullptr, &node[1]};
    case Kind::Variable:
      return {&node, TypeStyle::colon, true};
    case Kind::Subscript:
      return {&node, TypeStyle::function};
    case Kind::Allocator:
      return {&node, TypeStyle::function, false, inClass() ? "__allocating_init" : "init"};
    case Kind::Constructor:
      return {&node, TypeStyle::function, node.size() > 2, "init"};
    case Kind::ExplicitClosure:
      return {&node, TypeStyle::function, false, "closure #", &node[1]};
    case Kind::ImplicitClosure:
      return {&node, TypeStyle::function, false, "implicit closure #", &node[1]};
    case Kind::DefaultArgumentInitializer:
      return {&node, TypeStyle::none, false, "default argument ", &node[1]};
    case Kind::Destructor:
      return plain("deinit");
    case Kind::Deallocator:
      return plain(inClass() ? "__deallocating_deinit" : "deinit");
    case Kind::IsolatedDeallocator:
      return plain(inClass() ? "__isolated_deallocating_deinit" : "deinit");
    case Kind::IVarInitializer:
      return plain("__ivar_initializer");
    case Kind::IVarDestroyer:
      return plain("__ivar_destroyer");
    case Kind::Initializer:
      return plain("variable initialization expression");
    case Kind::PropertyWrapperBackingInitializer:
      return plain("property wrapper backing initializer");
    case Kind::PropertyWrapperInitFromProjectedValue:
      return plain("property wrapper init from projected value");
    default:
      break;
  }
  const KindWord* accessor = findKind(accessorKinds, node.kind());
  if (accessor == nullptr) return {};
  return {&node[0], TypeStyle::colon, node[0].is(Kind::Variable), accessor->text};
}

// Prints what of a context can go before a dot, and returns the rest.
const Node* Printer::prefix(const Node& context) {
  const Entity declaration = describe(context);
  if (declaration.node != nullptr) return entity(declaration, true);
  print(context);
  return nullptr;
}

// A context goes first, as in "m.S.f", unless it has a type or is a phrase: "g #1 in m.f() -> ()".
const Node* Printer::entity(const Entity& entity, bool asPrefix) {
  const Node& node = *entity.node;
  const bool phrase = entity.role.find(' ') != std::string_view::npos ||
                      (entity.named && node[1].is(Kind::LocalDeclName));
  if (asPrefix && (entity.style != TypeStyle::none || phrase)) return &node;
  const Node* context = &node[0];
  if (!phrase) {
    const std::size_t before = out_.size();
    context = prefix(*context);
    if (out_.size() != before) out_ += '.';
  }
  entityName(entity, phrase);
  if (entity.style != TypeStyle::none) entityType(entity, phrase);
  if (asPrefix || context == nullptr) return context;
  write(belongsToDeclaration(node.kind()) ? " of " : " in ", *context);
  return nullptr;
}

void Printer::entityName(const Entity& entity, bool phrase) {
  const Node& node = *entity.node;
  if (entity.named || node.is(Kind::Subscript)) {
    const bool roleFirst = phrase && !entity.role.empty();
    if (roleFirst) write(entity.role, " of ");
    const std::size_t before = out_.size();
    if (node.is(Kind::Subscript)) {
      put("subscript");
    } else {
      if (!node[1].is(Kind::PrivateDeclName)) print(node[1]);
      if (const Node* hidden = node.find(Kind::PrivateDeclName)) print(*hidden);
    }
    if (roleFirst || entity.role.empty()) return;
    if (out_.size() != before) out_ += '.';
  }
  put(entity.role);
  if (entity.number == nullptr) return;
  put(entity.number->index() + (node.is(Kind::DefaultArgumentInitializer) ? 0 : 1));
}

void Printer::entityType(const Entity& entity, bool phrase) {
  const Node* found = entity.node->find(Kind::Type);
  if (found == nullptr) throw SymbolError(Failure::malformed, "a declaration has no type");
  const Node* type = &found->unwrapped();
  if (entity.style == TypeStyle::colon || !printsAsSignature(*type)) {
    put(" : ");
  } else if (phrase || needsSpaceBefore(*type)) {
    put(" ");
  }
  const Node* labels = entity.node->find(Kind::LabelList);
  if (labels == nullptr && entity.arguments == nullptr) return print(*type);
  if (entity.arguments != nullptr) {
    put("<");
    join(entity.arguments->children(), ", ");
    put(">");
  }
  if (type->is(Kind::DependentGenericType)) {
    if (entity.arguments == nullptr) print((*type)[0]);
    type = &(*type)[1].unwrapped();
    if (needsSpaceBefore(*type)) put(" ");
  }
  functionType(*type, labels);
}

}  // namespace wrtcheck::symbols

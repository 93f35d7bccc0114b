#include "model/syntax/resolver.h"

#include "model/syntax/name_table.h"
#include "model/syntax/type_resolver.h"

namespace wrtcheck::syntax {
namespace {

// Visits every type that is written in one scope, and starts another walk for each inner scope.
class NameWalk {
 public:
  NameWalk(NameTable& names, const Scope& scope) : names_(names), scope_(scope) {}

  void walk(ast::Decl& decl) {
    if (auto* extension = decl.as<ast::ExtensionDecl>())
      walk(extension->extended, TypePosition::Head);
    NameWalk inner(names_, names_.inside(decl, scope_));
    inner.walk(decl.attributes);
    std::visit([&](auto& node) { inner.walk(node); }, decl.node);
  }

 private:
  template <class Node, class... Position>
  void walk(std::vector<Node>& nodes, Position... position) {
    for (Node& node : nodes) walk(node, position...);
  }
  template <class Node, class... Position>
  void walk(std::optional<Node>& node, Position... position) {
    if (node) walk(*node, position...);
  }
  template <class... Nodes>
  void walkAll(Nodes&... nodes) {
    (walk(nodes), ...);
  }

  void walk(ast::Type& type, TypePosition position = TypePosition::Value) {
    type = resolveType(type, position, scope_, names_);
  }
  void walk(ast::Requirement& requirement) {
    const bool sameType = requirement.kind == ast::Requirement::Kind::SameType;
    walk(requirement.subject);
    walk(requirement.constraint, sameType ? TypePosition::Value : TypePosition::Constraint);
  }
  void walk(ast::Attribute& attribute) {
    if (auto* node = std::get_if<ast::DifferentiableAttribute>(&attribute)) walk(node->where);
    if (auto* node = std::get_if<ast::RegistrationAttribute>(&attribute))
      walk(node->original.base, TypePosition::Head);
  }
  void walk(ast::GenericParameter& node) { walk(node.constraints, TypePosition::Constraint); }
  void walk(ast::Generics& node) { walkAll(node.parameters, node.where); }
  void walk(ast::Parameter& node) { walkAll(node.type.type, node.defaultValue); }
  void walk(ast::TupleElement& node) { walk(node.type); }
  void walk(ast::Accessor& node) { walkAll(node.attributes, node.effects.thrown, node.body); }
  void walk(ast::Signature& node) {
    walkAll(node.generics, node.parameters, node.effects.thrown, node.result);
  }

  void walk(ast::FunctionDecl& node) { walkAll(node.signature, node.body); }
  void walk(ast::InitializerDecl& node) { walkAll(node.signature, node.body); }
  void walk(ast::VariableDecl& node) { walkAll(node.type, node.initializer, node.accessors); }
  void walk(ast::SubscriptDecl& node) { walkAll(node.signature, node.accessors); }
  void walk(ast::TypeAliasDecl& node) { walkAll(node.generics, node.underlying); }
  void walk(ast::EnumCaseDecl& node) { walk(node.payload); }
  void walk(ast::DeinitDecl& node) { walk(node.body); }
  void walk(ast::NominalDecl& node) {
    walk(node.inherited, TypePosition::Constraint);
    walkAll(node.generics, node.members);
  }
  void walk(ast::ExtensionDecl& node) {
    walk(node.inherited, TypePosition::Constraint);
    walkAll(node.where, node.members);
  }
  void walk(ast::AssociatedTypeDecl& node) {
    walk(node.constraints, TypePosition::Constraint);
    walk(node.where);
  }

  void walk(ast::Body& body) {
    std::vector<const ast::Decl*> locals;
    for (const ast::Statement& statement : body.statements) {
      if (const auto* decl = std::get_if<ast::Decl>(&statement.node)) locals.push_back(decl);
    }
    NameWalk inner(names_, names_.block(locals, scope_));
    for (ast::Statement& statement : body.statements)
      std::visit([&](auto& node) { inner.walk(node); }, statement.node);
  }
  void walk(ast::Verbatim& code) {
    std::vector<const ast::Decl*> locals;
    locals.reserve(code.declarations.size());
    for (const ast::Decl& decl : code.declarations) locals.push_back(&decl);
    NameWalk(names_, names_.block(locals, scope_)).walkAll(code.types, code.declarations);
  }
  void walk(ast::ReturnStatement& node) { walk(node.value); }
  void walk(ast::Assignment& node) { walkAll(node.target, node.value); }
  void walk(ast::Expression& expression) {
    std::visit([&](auto& node) { this->walk(node); }, expression.node);
  }
  void walk(ast::CallExpression& node) { walk(node.arguments); }
  void walk(ast::ClosureExpression& node) { walk(node.code); }
  void walk(ast::MemberExpression& node) {
    auto* type = std::get_if<ast::Type>(&node.base);
    if (type == nullptr) return;
    // The parser went by the capital letter; a name that is no type's may be a value's.
    const auto* named = type->as<ast::DeclaredType>();
    const bool simple = named != nullptr && !named->parent && named->arguments.empty();
    const Entity* entity = simple ? names_.find(named->name, scope_).entity : nullptr;
    if (entity != nullptr && entity->kind == Entity::Kind::Unknown) {
      node.base = ast::NameExpression{named->name};
    } else {
      walk(*type, TypePosition::Head);
    }
  }

  static void walk(ast::ImportDecl& /*node*/) {}
  static void walk(ast::NameExpression& /*node*/) {}
  static void walk(ast::KeyPathExpression& /*node*/) {}

  NameTable& names_;
  const Scope& scope_;
};

}  // namespace

void resolveNames(ast::Module& module) {
  NameTable names(module);
  NameWalk top(names, names.moduleScope());
  for (ast::SourceFile& file : module.files) {
    for (ast::Decl& decl : file.declarations) top.walk(decl);
  }
}

}  // namespace wrtcheck::syntax

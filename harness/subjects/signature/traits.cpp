#include "harness/subjects/signature/traits.h"

#include <algorithm>
#include <set>

namespace wrtcheck::harness {
namespace {

enum class Role : std::uint8_t { Parameter, ListedParameter, Result, Declaration, Attribute };

template <class... Parts>
Trait combine(Parts... parts) {
  Trait hash = 0;
  ((hash = (hash ^ static_cast<Trait>(parts)) * 0x9e3779b97f4a7c15U + 1), ...);
  return hash;
}

// Its outermost form.
Trait formOf(const ast::Type& type) {
  if (const auto* library = type.as<ast::LibraryType>()) return combine(0, library->name);
  if (const auto* function = type.as<ast::FunctionType>()) {
    return combine(1, function->differentiability == ast::Differentiability::Linear,
                   function->differentiability.has_value(), function->convention);
  }
  return combine(2, type.node().index(), type.isVoid());
}

bool isListed(const ast::Decl& decl, std::uint32_t position, const std::string& name) {
  const auto attributes = ast::differentiableAttributes(decl.attributes);
  return std::any_of(attributes.begin(), attributes.end(), [&](const auto* attribute) {
    return std::any_of(attribute->wrt.begin(), attribute->wrt.end(), [&](const auto& entry) {
      return entry == ast::WrtEntry(ast::WrtIndex{position}) ||
             entry == ast::WrtEntry(ast::WrtName{name});
    });
  });
}

class TraitCollector {
 public:
  void addDeclaration(const ast::Decl& decl, Trait owner = 0) {
    if (const auto* members = membersOf(decl)) {
      const auto* nominal = decl.as<ast::NominalDecl>();
      // What is dispatched dynamically gets thunks.
      const bool dispatches = nominal != nullptr && (nominal->kind == ast::NominalKind::Class ||
                                                     nominal->kind == ast::NominalKind::Protocol);
      for (const ast::Decl& member : *members)
        addDeclaration(member, dispatches ? combine(nominal->kind) : 0);
    }
    Trait kind = combine(Role::Declaration, decl.node.index(), owner, decl.modifiers.isOverride);
    std::set<std::size_t> attributes;
    for (const ast::Attribute& attribute : decl.attributes) attributes.insert(attribute.index());
    for (const std::size_t attribute : attributes) kind = combine(kind, attribute);
    for (const auto* attribute : ast::differentiableAttributes(decl.attributes))
      addRequirements(attribute->where, combine(Role::Attribute));
    if (const ast::Generics* generics = genericsOf(decl)) addRequirements(generics->where, kind);
    traits_.insert(combine(kind, decl.modifiers.selfAccess, decl.modifiers.membership));
    if (const auto* variable = decl.as<ast::VariableDecl>(); variable && variable->type) {
      addType(*variable->type, combine(Role::Result));
    }
    if (const auto* accessors = accessorsOf(decl)) {
      for (const auto& each : *accessors) traits_.insert(combine(kind, each.kind, each.selfAccess));
    }
    if (const ast::Signature* signature = signatureOf(decl)) addSignature(decl, *signature, kind);
    if (const ast::Body* body = bodyOf(decl)) {
      for (const ast::Statement& statement : body->statements) {
        if (const auto* local = std::get_if<ast::Decl>(&statement.node)) addDeclaration(*local);
      }
    }
  }

  [[nodiscard]] std::vector<Trait> traits() const { return {traits_.begin(), traits_.end()}; }

 private:
  void addRequirements(const std::vector<ast::Requirement>& where, Trait context) {
    for (const ast::Requirement& each : where)
      traits_.insert(combine(context, each.kind, formOf(each.subject)));
  }

  void addSignature(const ast::Decl& decl, const ast::Signature& signature, Trait kind) {
    const ast::Effects& effects = signature.effects;
    traits_.insert(combine(kind, effects.async, effects.throwing, effects.thrown.has_value()));
    traits_.insert(combine(Role::Result, signature.sendingResult));
    traits_.insert(combine(kind, decl.modifiers.selfAccess,
                           std::min<std::size_t>(signature.parameters.size(), 2)));
    traits_.insert(combine(kind, formOf(signature.result)));
    addType(signature.result, combine(Role::Result));
    for (std::uint32_t i = 0; i < signature.parameters.size(); ++i) {
      const ast::ParameterType& type = signature.parameters[i].type;
      const Role role =
          isListed(decl, i, signature.parameters[i].name) ? Role::ListedParameter : Role::Parameter;
      const Trait passing = combine(type.ownership, type.variadic, type.sending, type.autoclosure);
      traits_.insert(combine(kind, passing));
      traits_.insert(combine(passing, formOf(type.type)));
      addType(type.type, combine(role));
    }
  }

  // Each form together with the one around it.
  void addType(const ast::Type& type, Trait role, Trait outer = 0) {
    const Trait form = formOf(type);
    traits_.insert(combine(role, outer, form));
    if (const auto* function = type.as<ast::FunctionType>()) {
      for (const ast::ParameterType& each : function->parameters) {
        traits_.insert(combine(form, each.noDerivative, each.ownership, each.variadic, each.sending,
                               each.isolated, each.compileTimeConstant));
      }
    }
    for (const ast::Type& child : ast::children(type)) addType(child, role, form);
  }

  std::set<Trait> traits_;
};

}  // namespace

std::vector<Trait> traitsOf(const std::vector<ast::Decl>& declarations) {
  TraitCollector collector;
  for (const ast::Decl& decl : declarations) collector.addDeclaration(decl);
  return collector.traits();
}

}  // namespace wrtcheck::harness

#include "generators/signature/edits/obligations.h"

#include <algorithm>
#include <utility>

#include "generators/signature/edits/bounds.h"
#include "generators/signature/edits/parts.h"
#include "generators/signature/grammar/build.h"
#include "model/signature/site.h"
#include "model/syntax/printer.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

// What callers and redeclarations see of a declaration.
std::string interfaceOf(const Decl& decl) {
  std::string text =
      fullName(decl) + (decl.modifiers.membership == Membership::Instance ? "" : "!");
  if (const Signature* signature = signatureOf(decl)) {
    FunctionType type = typeOf(*signature);
    type.effects = {};
    return text + syntax::print(type);
  }
  for (const Type* type : valueTypes(decl)) text += syntax::print(*type);
  return text;
}

// `decl` without its attributes, bodies and members: all that code in it or about it relies on.
std::string headOf(Decl decl) {
  for (auto* list : attributeLists(decl)) list->clear();
  for (Body* body : bodies(decl)) *body = {};
  if (auto* members = membersOf(decl)) members->clear();
  decl.modifiers.access = Access::Default;
  return syntax::print(decl);
}

bool isSettable(const Decl& decl) {
  if (isStored(decl)) return !decl.as<VariableDecl>()->constant;
  return findAccessor(decl, AccessorKind::Set) != nullptr ||
         findAccessor(decl, AccessorKind::Modify) != nullptr;
}

// Whether `member` can override or witness `wanted`.
bool standsFor(const Decl& member, const Decl& wanted) {
  if (wanted.as<AssociatedTypeDecl>() != nullptr) return true;
  if (interfaceOf(member) != interfaceOf(wanted) || (isSettable(wanted) && !isSettable(member))) {
    return false;
  }
  if (member.modifiers.selfAccess == SelfAccess::Mutating &&
      wanted.modifiers.selfAccess != SelfAccess::Mutating) {
    return false;
  }
  const Signature* own = signatureOf(member);
  return own == nullptr || (own->generics == signatureOf(wanted)->generics &&
                            own->effects == signatureOf(wanted)->effects);
}

// Whether only rules of differentiation can stand in the way of the conversion.
bool isPlainConversion(const ConversionSite& site) {
  const auto* to = site.to.as<FunctionType>();
  const auto* from = site.from ? site.from->as<FunctionType>() : nullptr;
  if (to == nullptr || from == nullptr) return false;
  const bool escapes = !site.parameter || from->escaping || site.parameter->escapingAlias ||
                       site.parameter->ownership == Ownership::Inout ||
                       from->convention == Convention::C || from->convention == Convention::Thin;
  const auto alike = [](ParameterType left, const ParameterType& right) {
    left.noDerivative = right.noDerivative;
    return left == right;
  };
  return std::equal(from->parameters.begin(), from->parameters.end(), to->parameters.begin(),
                    to->parameters.end(), alike) &&
         from->result == to->result && from->convention == to->convention &&
         from->isolation == to->isolation && (from->sendable || !to->sendable) &&
         (from->effects == to->effects || from->effects == Effects{}) && escapes;
}

class Auditor {
 public:
  explicit Auditor(const Case& program) : lookup_(program), refs_(allDeclarations(program)) {}

  Obligations audit() && {
    auditCode();
    for (const DeclRef& ref : refs_) {
      auditTypes(ref);
      auditSignature(ref.decl());
      auditMember(ref);
      if (membersOf(ref.decl()) != nullptr) auditConformances(ref);
    }
    return std::move(found_);
  }

 private:
  void owe(std::string_view what, const std::string& subject) {
    found_.insert(std::string(what) + " " + subject);
  }

  // The declarations whose one piece of code is a conversion that stays valid as its types change.
  std::set<const Decl*> plainConversions() {
    std::set<const Decl*> plain;
    for (const Site& site : findSites(lookup_)) {
      const auto* conversion = site.as<ConversionSite>();
      const Decl& decl = site.place.decl();
      if (conversion == nullptr || expressions(decl).size() != 1) continue;
      const auto* to = conversion->to.as<FunctionType>();
      if (isPlainConversion(*conversion) ||
          (to != nullptr && *expressions(decl).front() == stubClosure(to->parameters.size()))) {
        plain.insert(&decl);
      }
    }
    return plain;
  }

  void auditCode() {
    const auto hasCode = [](const DeclRef& ref) { return !hasOnlyPlaceholders(ref.decl()); };
    std::set<const Decl*> plain;
    if (std::any_of(refs_.begin(), refs_.end(), hasCode)) plain = plainConversions();

    std::set<std::string> unbound;
    std::set<std::string> relied;
    for (const DeclRef& ref : refs_) {
      std::set<std::string> words = wordsIn(ref.decl());
      unbound.insert(words.begin(), words.end());
      if (plain.contains(&ref.decl())) continue;
      if (hasCode(ref)) {
        for (const Decl* around : ref.path) owe("code fits", headOf(*around));
      }
      relied.merge(words);
    }
    unbound.erase("self");
    unbound.erase("fatalError");
    relied.erase("init");
    for (const DeclRef& ref : refs_) {
      const Decl& decl = ref.decl();
      if (relied.contains(decl.name) && decl != stubDecl()) owe("uses fit", headOf(decl));
      unbound.erase(decl.name);
    }
    for (const DeclRef& ref : refs_) {
      if (const Signature* signature = signatureOf(ref.decl())) {
        for (const Parameter& parameter : signature->parameters) unbound.erase(parameter.name);
      }
    }
    for (const std::string& word : unbound) owe("resolves", word);
  }

  void auditType(const Bounds& bounds, const Type& type) {
    if (!bounds.admits(type)) owe("is a type", syntax::print(type));
    for (const Type& child : children(type)) auditType(bounds, child);
  }

  void auditTypes(const DeclRef& ref) {
    Decl decl = ref.decl();
    for (auto* list : attributeLists(decl)) {
      for (const DifferentiableAttribute* attribute : differentiableAttributes(*list)) {
        if (attribute->where.empty()) continue;
        const Bounds assuming(lookup_, ref, attribute->where);
        for (const Requirement& each : attribute->where) {
          auditType(assuming, each.subject);
          auditType(assuming, each.constraint);
        }
      }
      std::erase_if(*list, [](const Attribute& each) {
        return std::holds_alternative<DifferentiableAttribute>(each);
      });
    }
    const Bounds bounds(lookup_, ref);
    for (const Type* type : writtenTypes(decl)) auditType(bounds, *type);
  }

  void auditSignature(const Decl& decl) {
    const Signature* signature = signatureOf(decl);
    if (signature == nullptr) return;
    for (const GenericParameter& generic : signature->generics.parameters) {
      if (!reveals(*signature, generic.name)) owe("is inferred", generic.name);
    }
    bool needsLabel = false;
    bool takesThrowing = false;
    for (const Parameter& parameter : signature->parameters) {
      const auto* function = parameter.type.type.as<FunctionType>();
      if (needsLabel && parameter.label.empty()) owe("may be unlabelled", parameter.name);
      if (parameter.type.autoclosure && function == nullptr) owe("is a closure", parameter.name);
      needsLabel = parameter.type.variadic || parameter.type.type.as<PackType>() != nullptr;
      takesThrowing |= function != nullptr && function->effects.throwing != Throwing::No;
    }
    if (signature->effects.throwing == Throwing::Rethrows && !takesThrowing) {
      owe("rethrows", decl.name);
    }
  }

  bool provides(std::optional<Type> type, const Decl& wanted, bool asOverride) {
    for (std::size_t depth = 0; type && depth < refs_.size(); ++depth) {
      for (const DeclRef& member : lookup_.members(*type, wanted.name)) {
        if (asOverride ? standsFor(wanted, member.decl()) : standsFor(member.decl(), wanted)) {
          return true;
        }
      }
      type = lookup_.superclass(*type);
    }
    return false;
  }

  bool hasDefault(const Type& protocol, const Decl& wanted) {
    const std::vector<DeclRef> members = lookup_.members(protocol, wanted.name);
    return std::any_of(members.begin(), members.end(), [&](const DeclRef& member) {
      return member.owner()->as<ExtensionDecl>() != nullptr && standsFor(member.decl(), wanted);
    });
  }

  void auditMember(const DeclRef& ref) {
    const Decl& decl = ref.decl();
    if (decl.name.empty() || decl.as<ImportDecl>() != nullptr) return;
    std::string scope = ref.path.size() > 1 ? fullName(ref.parent().decl()) : "";
    if (ref.owner() != nullptr) {
      const Type owner = lookup_.declaredType(ref.parent());
      scope = syntax::print(owner);
      const std::optional<Type> parent = lookup_.superclass(owner);
      if (decl.modifiers.isOverride != provides(parent, decl, true)) owe("overrides", decl.name);
      if (lookup_.nominalKind(owner) == NominalKind::Class) auditClassMember(owner, decl);
    }
    if (!interfaces_.insert(scope + "." + interfaceOf(decl)).second) owe("is distinct", decl.name);
  }

  void auditClassMember(const Type& owner, const Decl& decl) {
    const std::size_t initializers = lookup_.members(owner, "init").size();
    if (isStored(decl) && !decl.as<VariableDecl>()->initializer) {
      owe("is initialized", decl.name + " by " + std::to_string(initializers));
    }
    // It calls the implicit `init()`, which it must not redeclare.
    if (decl.modifiers.isConvenience && fullName(decl) == "init()") owe("delegates", decl.name);
  }

  void auditConformances(const DeclRef& body) {
    if (isKind(&body.decl(), NominalKind::Protocol)) return;
    const Type type = lookup_.declaredType(body);
    for (const Type& protocol : lookup_.declaredProtocols(body)) {
      for (const Decl& wanted : *membersOf(lookup_.declaration(protocol)->decl())) {
        if (!provides(type, wanted, false) && !hasDefault(protocol, wanted)) {
          owe("is witnessed", syntax::print(type) + wanted.name);
        }
      }
    }
  }

  Lookup lookup_;
  std::vector<DeclRef> refs_;
  std::set<std::string> interfaces_;
  Obligations found_;
};

}  // namespace

Obligations obligationsOf(const Case& program) { return Auditor(program).audit(); }

}  // namespace wrtcheck::generators

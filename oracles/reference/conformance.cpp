#include "oracles/reference/conformance.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "model/signature/platform.h"
#include "oracles/reference/standard_library.h"
#include "oracles/reference/undecidable.h"

namespace wrtcheck::reference {
namespace {

using ast::Library;
using ast::Type;

template <class Element>
bool lists(const std::vector<Element>& all, const Element& wanted) {
  return std::find(all.begin(), all.end(), wanted) != all.end();
}

std::vector<Type> directConstraints(const ast::Lookup& lookup, const Type& constraint) {
  std::vector<Type> direct;
  if (const auto* library = constraint.as<ast::LibraryType>()) {
    for (const Library refined : refinedBy(library->name)) direct.emplace_back(refined);
  } else if (lookup.nominalKind(constraint) == ast::NominalKind::Protocol) {
    const ast::DeclRef& protocol = *lookup.declaration(constraint);
    direct = lookup.inherited(protocol);
    for (const auto& clause : lookup.canonical(genericsOf(protocol.decl())->where, protocol)) {
      if (clause.kind == ast::Requirement::Kind::Conformance &&
          clause.subject.as<ast::GenericParameterType>() != nullptr) {
        direct.push_back(clause.constraint);
      }
    }
  }
  return direct;
}

// What an extension requires beyond what the type itself does.
std::vector<ast::Requirement> conditionsOf(const ast::Lookup& lookup, const ast::DeclRef& body,
                                           const Type& type) {
  if (body.decl().as<ast::ExtensionDecl>() == nullptr) return {};
  std::vector<ast::Requirement> conditions = lookup.requirements(body);
  if (conditions.empty()) return conditions;
  if (const ast::DeclRef* declaration = lookup.declaration(type)) {
    const std::vector<ast::Requirement> given = lookup.requirements(*declaration);
    std::erase_if(conditions, [&](const ast::Requirement& each) { return lists(given, each); });
  }
  const auto* tangent = type.as<ast::MemberType>();
  const auto arguments = lookup.substitutions(tangent != nullptr ? tangent->base : type);
  for (ast::Requirement& condition : conditions) {
    condition.subject = substitute(condition.subject, arguments);
    condition.constraint = substitute(condition.constraint, arguments);
  }
  return conditions;
}

// Searches the inheritance clauses of a type, its extensions and its superclasses.
class ClauseSearch {
 public:
  ClauseSearch(const ast::Lookup& lookup, const Type& protocol)
      : lookup_(lookup), protocol_(protocol) {}

  std::optional<Conformance> run(const Type& type) {
    for (const Type& ancestor : classChain(lookup_, type)) {
      if (const auto body = statingBody(ancestor)) {
        return Conformance{conditionsOf(lookup_, *body, ancestor), body};
      }
    }
    return std::nullopt;
  }

  // A protocol or superclass that cannot be seen could bring any conformance.
  void requireExhaustive() const { requireKnown(unseen_); }

 private:
  // A conformance that is spelled out wins over one that a refining protocol implies.
  std::optional<ast::DeclRef> statingBody(const Type& type) {
    std::optional<ast::DeclRef> implying;
    for (const ast::DeclRef& body : lookup_.conformingBodies(type)) {
      for (const Type& entry : lookup_.inherited(body)) {
        if (entry == protocol_) return body;
        if (!implying && implies(entry)) implying = body;
      }
    }
    return implying;
  }

  bool implies(const Type& entry) {
    const std::vector<Type> implied = impliedConstraints(lookup_, entry);
    for (const Type& each : implied) {
      const bool unrelated = platformName(each) && protocol_.is(Library::Differentiable);
      if (each.as<ast::UnknownType>() != nullptr && !unrelated) unseen_ = each;
    }
    return lists(implied, protocol_);
  }

  const ast::Lookup& lookup_;
  const Type& protocol_;
  Type unseen_;
};

std::optional<Conformance> holdsIf(bool condition) {
  return condition ? std::optional(Conformance{}) : std::nullopt;
}

// A synthesized tangent takes on whatever its owner's protocols ask of it.
bool protocolsConstrainTangent(const ast::Lookup& lookup, const Type& type) {
  for (const ast::DeclRef& body : lookup.conformingBodies(type)) {
    for (const Type& protocol : lookup.declaredProtocols(body)) {
      if (!genericsOf(lookup.declaration(protocol)->decl())->where.empty() ||
          !lookup.members(protocol, ast::tangentVector).empty()) {
        return true;
      }
    }
  }
  return false;
}

// The compiler derives these from what a type is made of.
bool mayConformSilently(const ast::Lookup& lookup, const Type& type, const Type& protocol) {
  if (protocol.is(Library::Sendable)) return true;
  if (const auto* tangent = type.as<ast::MemberType>()) {
    return tangent->base.is(Library::Array) || protocolsConstrainTangent(lookup, tangent->base);
  }
  if (type.as<ast::ExistentialType>() != nullptr) return protocol.is(Library::Error);
  return lookup.nominalKind(type) == ast::NominalKind::Enum &&
         (protocol.is(Library::Equatable) || protocol.is(Library::Hashable));
}

std::optional<Conformance> findProtocolConformance(const ast::Lookup& lookup, const Type& type,
                                                   const Type& protocol) {
  const auto* library = type.as<ast::LibraryType>();
  const auto* libraryProtocol = protocol.as<ast::LibraryType>();
  if (library != nullptr && libraryProtocol != nullptr) {
    if (auto conditions = libraryConformance(*library, libraryProtocol->name)) {
      return Conformance{std::move(*conditions)};
    }
  }
  if (type.as<ast::MemberType>() != nullptr &&
      (protocol.is(Library::Differentiable) || protocol.is(Library::AdditiveArithmetic) ||
       protocol.is(Library::Equatable))) {
    return Conformance{};
  }
  if (protocol.is(Library::Error) && type == Type(ast::ExistentialType{{protocol}})) {
    return Conformance{};
  }
  ClauseSearch search(lookup, protocol);
  if (auto found = search.run(type)) return found;
  search.requireExhaustive();
  requireKnown(protocol);
  const bool isCollection = library != nullptr && !library->arguments.empty();
  if (protocol.is(Library::Differentiable) && (isCollection || platformName(type))) {
    if (const auto module = lookup.firstUnseen(lookup.allImports()))
      throw Undecidable("'" + *module + "' may add a conformance to Differentiable");
  }
  if (library == nullptr && mayConformSilently(lookup, type, protocol)) {
    throw Undecidable("it depends on a conformance that the compiler may derive unasked");
  }
  return std::nullopt;
}

}  // namespace

std::optional<Conformance> findConformance(const ast::Lookup& lookup, const Type& type,
                                           const Type& constraint) {
  if (platformName(type) == ast::PlatformName::ValueType && constraint.is(Library::Differentiable))
    return findProtocolConformance(lookup, type, constraint);
  if (type.as<ast::UnknownType>() != nullptr) requireKnown(type);
  if (constraint.is(Library::Any)) return Conformance{};
  if (constraint.is(Library::AnyObject)) return holdsIf(isClassOrActor(lookup, type));
  if (constraint.is(Library::Copyable)) {
    const ast::DeclRef* declaration = lookup.declaration(type);
    const auto* nominal =
        declaration != nullptr ? declaration->decl().as<ast::NominalDecl>() : nullptr;
    return holdsIf(nominal == nullptr || !nominal->noncopyable);
  }
  if (isClassOrActor(lookup, constraint)) {
    return holdsIf(lists(classChain(lookup, type), constraint));
  }
  if (const auto* opaque = type.as<ast::OpaqueType>()) {
    for (const Type& promised : opaque->constraints) {
      if (lists(impliedConstraints(lookup, promised), constraint)) return Conformance{};
    }
    requireKnown(type);
    return std::nullopt;
  }
  // A protocol's name in the place of a type is an existential.
  if (lookup.nominalKind(type) == ast::NominalKind::Protocol) {
    return findProtocolConformance(lookup, ast::ExistentialType{{type}}, constraint);
  }
  return findProtocolConformance(lookup, type, constraint);
}

std::vector<Type> impliedConstraints(const ast::Lookup& lookup, const Type& constraint) {
  std::vector<Type> implied{constraint};
  for (std::size_t next = 0; next < implied.size(); ++next) {
    for (const Type& direct : directConstraints(lookup, implied[next])) {
      if (!lists(implied, direct)) implied.push_back(direct);
    }
  }
  return implied;
}

std::vector<Type> classChain(const ast::Lookup& lookup, const Type& type) {
  std::vector<Type> chain{type};
  std::vector<const ast::DeclRef*> seen;
  Budget budget;
  while (const std::optional<Type> superclass = lookup.superclass(chain.back())) {
    const ast::DeclRef* declaration = lookup.declaration(*superclass);
    if (lists(seen, declaration)) throw Undecidable("a class inherits from itself");
    // Generic arguments can double at each level.
    std::ignore = contains(*superclass, [&](const Type&) {
      const Budget::Step step(budget);
      return false;
    });
    seen.push_back(declaration);
    chain.push_back(*superclass);
  }
  return chain;
}

bool isClassOrActor(const ast::Lookup& lookup, const Type& type) {
  const auto kind = lookup.nominalKind(type);
  return kind == ast::NominalKind::Class || kind == ast::NominalKind::Actor;
}

bool isTypeParameter(const Type& type) {
  const auto* member = type.as<ast::MemberType>();
  return member != nullptr ? isTypeParameter(member->base)
                           : type.as<ast::GenericParameterType>() != nullptr;
}

void requireKnown(const Type& type) {
  std::ignore = contains(type, [](const Type& part) {
    if (const auto* unknown = part.as<ast::UnknownType>()) {
      throw Undecidable("the declaration of '" + unknown->spelling + "' cannot be seen");
    }
    return false;
  });
}

}  // namespace wrtcheck::reference

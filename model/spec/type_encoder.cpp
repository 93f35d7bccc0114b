#include "model/spec/type_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "model/signature/platform.h"
#include "model/spec/solver.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {
namespace {

using ast::Library;
using ast::Type;

bool isNominal(const Type& type) {
  return type.as<ast::LibraryType>() != nullptr || type.as<ast::DeclaredType>() != nullptr;
}

// A member of a concrete type that neither the case nor _Differentiation declares.
bool isUnseen(const Type& type) {
  const auto* member = type.as<ast::MemberType>();
  if (member == nullptr) return type.as<ast::UnknownType>() != nullptr;
  if (isTypeParameter(type))
    return GenericContext::memberDepth(type) > GenericContext::maxMemberDepth;
  return member->name != ast::tangentVector && !viewedElement(type);
}

}  // namespace

Type tangentMember(const Type& base) {
  return ast::MemberType{base, std::string(ast::tangentVector)};
}

std::optional<Type> viewedElement(const Type& type) {
  const auto* member = type.as<ast::MemberType>();
  if (member == nullptr || member->name != "DifferentiableView" || !member->base.is(Library::Array))
    return std::nullopt;
  return children(member->base).front();
}

TypeEncoder::Step::Step(TypeEncoder& encoder) : encoder_(encoder) {
  constexpr int maxDepth = 1024;
  constexpr int maxSteps = 200'000;
  if (encoder.depth_ >= maxDepth || ++encoder.steps_ > maxSteps)
    throw Unresolved("its types are circular or too large");
  ++encoder.depth_;
}

TypeEncoder::TypeEncoder(const Theory& theory, const ast::Lookup& lookup, const ast::DeclRef& place,
                         View view, const std::vector<ast::Requirement>& where)
    : theory_(theory),
      lookup_(lookup),
      place_(place),
      view_(view),
      context_(lookup, place, where) {}

std::string TypeEncoder::unseen(const Type& type, std::string_view question) {
  return fmt::format("'{}', whose declaration cannot be seen#{}", syntax::print(type), question);
}

Type TypeEncoder::resolve(const Type& written) const {
  return context_.reduce(lookup_.canonical(written, place_));
}

TypeFacts TypeEncoder::facts(const Type& type) {
  const Step step(*this);
  Logic& logic = theory_.logic;
  if (const auto* misplaced = type.as<ast::MisplacedAttribute>()) return facts(misplaced->base);
  if (const auto* tuple = type.as<ast::TupleType>()) {
    std::vector<TypeFacts> elements;
    for (const ast::TupleElement& element : tuple->elements)
      elements.push_back(facts(element.type));
    return tupleFacts(theory_, elements);
  }
  // The platform's own modules do not depend on _Differentiation.
  if (platformName(type) == ast::PlatformName::ValueType)
    return nominalFacts(theory_, clauses(type, Library::Differentiable), {});
  if (isUnseen(type)) return freeFacts(logic, unseen(type, ""));
  if (isNominal(type))
    return nominalFacts(theory_, clauses(type, Library::Differentiable), tangentIngredients(type));
  if (isTypeParameter(type) || type.as<ast::OpaqueType>() != nullptr) {
    return typeParameterFacts(theory_, conformsTo(type, Library::Differentiable),
                              logic.truth(view_ == View::Attribute),
                              logic.truth(view_ == View::Derivative));
  }
  if (type.as<ast::MemberType>() != nullptr) {
    return nominalFacts(theory_, {{conformsTo(type, Library::Differentiable), logic.truth(true)}},
                        {});
  }
  return structuralFacts(theory_);
}

std::vector<TypeFacts> TypeEncoder::tangentIngredients(const Type& type) {
  std::vector<TypeFacts> parts;
  if (type.is(Library::Array)) parts.push_back(facts(children(type).front()));
  if (lookup_.declaration(type) == nullptr || lookup_.substitutions(type).empty()) return parts;
  const Type declared = lookup_.canonical(tangentMember(type), place_);
  std::ignore = contains(declared, [&](const Type& part) {
    const auto* member = part.as<ast::MemberType>();
    if (member != nullptr && member->name == ast::tangentVector && member->base != type)
      parts.push_back(facts(reduce(member->base)));
    return false;
  });
  return parts;
}

Term TypeEncoder::conformsTo(const Type& type, const Type& constraint) {
  const Step step(*this);
  Logic& logic = theory_.logic;
  if (constraint.is(Library::Any) || constraint.is(Library::Copyable)) return logic.truth(true);
  if (isUnseen(type)) return logic.boolean(unseen(type, syntax::print(constraint)));
  if (isNominal(type)) {
    const auto kind = lookup_.nominalKind(type);
    const bool value = kind == ast::NominalKind::Struct || kind == ast::NominalKind::Enum;
    return logic.truth(!value || !constraint.is(Library::AnyObject)) &&
           conformsByAny(theory_, clauses(type, constraint));
  }
  if (const auto* opaque = type.as<ast::OpaqueType>())
    return refinesAny(opaque->constraints, constraint);
  if (type.as<ast::MemberType>() != nullptr) return memberConformsTo(type, constraint);
  if (isTypeParameter(type)) return refinesAny(context_.bounds(type), constraint);
  // Marker protocols and self-conforming existentials are no rule of differentiation.
  if (constraint.is(Library::Sendable) ||
      (type.as<ast::ExistentialType>() != nullptr && constraint.is(Library::Error))) {
    return logic.boolean(
        fmt::format("whether '{}' is '{}'", syntax::print(type), syntax::print(constraint)));
  }
  return logic.truth(false);
}

Term TypeEncoder::memberConformsTo(const Type& type, const Type& constraint) {
  Logic& logic = theory_.logic;
  const ast::MemberType& member = *type.as<ast::MemberType>();
  if (const auto element = viewedElement(type)) {
    return constraint.is(Library::Differentiable) || constraint.is(Library::AdditiveArithmetic) ||
                   constraint.is(Library::Equatable)
               ? conformsTo(*element, constraint)
               : logic.boolean(unseen(type, syntax::print(constraint)));
  }
  std::vector<Type> bounds = context_.bounds(type);
  if (member.name == ast::tangentVector)
    bounds.insert(bounds.end(), {Library::Differentiable, Library::AdditiveArithmetic});
  const Term known = refinesAny(bounds, constraint);
  if (!isTypeParameter(type)) {
    return known || (!theory_.logic.truth(constraint.is(Library::AnyObject)) &&
                     logic.boolean(unseen(type, syntax::print(constraint))));
  }
  // A protocol that cannot be seen may say anything of the associated types.
  Terms ways{known};
  for (const ast::MemberType* link = &member; link != nullptr;
       link = link->base.as<ast::MemberType>()) {
    const std::vector<Type> baseBounds = context_.bounds(link->base);
    // Nor is it on record what the library equates `SubSequence`, `Magnitude` and their kin with.
    const auto declares = [&](const Type& bound) {
      return !lookup_.members(bound, link->name).empty();
    };
    if (link->name != ast::tangentVector && link->name != "Element" && link->name != "Index" &&
        std::ranges::none_of(baseBounds, declares)) {
      ways.push_back(logic.boolean(unseen(*link, syntax::print(type) + syntax::print(constraint))));
    }
    for (const Type& bound : baseBounds) {
      if (isUnseen(bound))
        ways.push_back(
            logic.boolean(unseen(bound, syntax::print(type) + syntax::print(constraint))));
    }
  }
  return logic.any(ways);
}

ConformanceClause TypeEncoder::libraryOwnClause(const ast::LibraryType& type,
                                                const Type& constraint) {
  Logic& logic = theory_.logic;
  const auto* protocol = constraint.as<ast::LibraryType>();
  if (protocol == nullptr) {
    return {isUnseen(constraint) ? logic.boolean(unseen(constraint, syntax::print(type)))
                                 : logic.truth(false),
            logic.truth(true)};
  }
  if (!isTabulated(protocol->name)) {
    return {logic.boolean(
                fmt::format("whether '{}' is '{}'", syntax::print(type), name(protocol->name))),
            logic.truth(true)};
  }
  Terms arguments;
  for (const Type& argument : type.arguments) arguments.push_back(conformsTo(argument, constraint));
  Term scalar = logic.truth(false);
  if (isSimd(type.name) && !type.arguments.empty()) {
    const Type& element = type.arguments.front();
    scalar = protocol->name != Library::Differentiable
                 ? conformsTo(element, Library::FloatingPoint)
                 : logic.all(arguments) && conformsTo(element, Library::BinaryFloatingPoint) &&
                       conformsTo(reduce(element.as<ast::LibraryType>() != nullptr
                                             ? element
                                             : tangentMember(element)),
                                  Library::BinaryFloatingPoint);
  }
  return libraryClause(logic.constant(type.name), logic.constant(protocol->name),
                       logic.all(arguments), scalar);
}

std::vector<ConformanceClause> TypeEncoder::clauses(const Type& type, const Type& constraint) {
  Logic& logic = theory_.logic;
  std::vector<ConformanceClause> found;
  if (const auto* library = type.as<ast::LibraryType>()) {
    found.push_back(libraryOwnClause(*library, constraint));
  } else {
    const auto kind = lookup_.nominalKind(type);
    const bool object = kind == ast::NominalKind::Class || kind == ast::NominalKind::Actor;
    if (object)
      found.push_back({logic.truth(type == constraint || constraint.is(Library::AnyObject)),
                       logic.truth(true)});
  }
  // A module that cannot be seen may conform a collection or a platform's type retroactively.
  const bool extensible =
      platformName(type) || (type.as<ast::LibraryType>() != nullptr && !children(type).empty() &&
                             !type.is(Library::Array) && !type.is(Library::Optional) &&
                             !isSimd(type.as<ast::LibraryType>()->name));
  if (extensible && constraint.is(Library::Differentiable)) {
    if (const auto module = lookup_.firstUnseen(lookup_.allImports())) {
      found.push_back({logic.boolean(fmt::format("whether '{}' conforms '{}' to Differentiable",
                                                 *module, syntax::print(type))),
                       logic.truth(true)});
    }
  }
  const std::vector<ast::DeclRef> bodies = lookup_.conformingBodies(type);
  if (bodies.empty()) return found;
  const std::vector<ast::Substitution> arguments = lookup_.substitutions(type);
  for (const ast::DeclRef& body : bodies) {
    std::vector<Type> named = lookup_.inherited(body);
    if (named.empty()) continue;
    for (Type& entry : named) entry = substitute(entry, arguments);
    Terms conditions;
    if (const auto* extension = body.decl().as<ast::ExtensionDecl>()) {
      for (const ast::Requirement& condition : lookup_.canonical(extension->where, body)) {
        conditions.push_back(satisfies({condition.kind, substitute(condition.subject, arguments),
                                        substitute(condition.constraint, arguments)}));
      }
    }
    found.push_back({refinesAny(named, constraint), logic.all(conditions)});
  }
  return found;
}

Term TypeEncoder::refinesAny(const std::vector<Type>& bounds, const Type& constraint) {
  Terms ways;
  for (const Type& bound : bounds) ways.push_back(refines(bound, constraint));
  return theory_.logic.any(ways);
}

Term TypeEncoder::refines(const Type& bound, const Type& constraint) {
  const Step step(*this);
  Logic& logic = theory_.logic;
  if (bound == constraint) return logic.truth(true);
  const bool aboutDifferentiation =
      constraint.is(Library::Differentiable) || lookup_.declaration(constraint) != nullptr;
  if (platformName(bound) && aboutDifferentiation) return logic.truth(false);
  if (isUnseen(bound)) return logic.boolean(unseen(bound, syntax::print(constraint)));
  if (const auto* composition = bound.as<ast::ExistentialType>())
    return refinesAny(composition->constraints, constraint);
  const auto kind = lookup_.nominalKind(bound);
  if (kind == ast::NominalKind::Class) return conformsTo(bound, constraint);
  // An enum's raw type stands among its protocols.
  if (kind != ast::NominalKind::Protocol) return logic.truth(false);
  if (const ast::DeclRef* protocol = lookup_.declaration(bound)) {
    std::vector<Type> bases = lookup_.inherited(*protocol);
    for (const ast::Requirement& requirement :
         lookup_.canonical(genericsOf(protocol->decl())->where, *protocol)) {
      if (requirement.kind == ast::Requirement::Kind::Conformance &&
          requirement.subject.as<ast::GenericParameterType>() != nullptr) {
        bases.push_back(requirement.constraint);
      }
    }
    return refinesAny(bases, constraint);
  }
  const auto* base = constraint.as<ast::LibraryType>();
  if (base == nullptr) return logic.truth(false);
  return libraryRefines(logic.constant(bound.as<ast::LibraryType>()->name),
                        logic.constant(base->name));
}

Term TypeEncoder::satisfies(const ast::Requirement& canonical) {
  // The conditions of a conformance can double a type at each level, so its size counts.
  std::ignore = contains(canonical.subject, [&](const Type&) {
    const Step step(*this);
    return false;
  });
  const Type subject = reduce(canonical.subject);
  const Type constraint = reduce(canonical.constraint);
  if (canonical.kind == ast::Requirement::Kind::SameType)
    return spelling(subject) == spelling(constraint);
  return conformsTo(subject, constraint);
}

Term TypeEncoder::consistent() {
  Terms each;
  for (const ast::Requirement& obligation : context_.obligations())
    each.push_back(satisfies(obligation));
  return theory_.logic.all(each);
}

}  // namespace wrtcheck::spec

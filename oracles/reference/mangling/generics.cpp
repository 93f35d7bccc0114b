#include "oracles/reference/mangling/generics.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/function.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/mangling/canonical.h"
#include "oracles/reference/standard_library.h"

namespace wrtcheck::mangling {
namespace {

using ast::Library;
using ast::Requirement;
using ast::Type;
using reference::Environment;
using reference::Undecidable;

constexpr std::size_t positionDigits = 2;

std::string padded(std::uint32_t number) {
  const std::string digits = std::to_string(number);
  if (digits.size() > positionDigits) throw Undecidable("it has over 100 generic parameters");
  return std::string(positionDigits - digits.size(), '0') + digits;
}

std::string nameOfNominal(const Type& nominal) {
  if (const auto* library = nominal.as<ast::LibraryType>()) return std::string(name(library->name));
  const auto* declared = nominal.as<ast::DeclaredType>();
  if (declared == nullptr) throw Undecidable("a constraint is no protocol or class");
  return declared->name;
}

auto constraintOrder(const ast::Lookup& lookup, const Type& constraint) {
  const int rank = reference::isClassOrActor(lookup, constraint) ? 0
                   : constraint.is(Library::AnyObject)           ? 1
                                                                 : 2;
  return std::tuple(rank, moduleOf(lookup, constraint), nameOfNominal(constraint));
}

// Source: compareDependentTypes.
std::pair<std::size_t, std::vector<std::string>> parameterOrder(const Type& parameter) {
  const auto* member = parameter.as<ast::MemberType>();
  if (member == nullptr) return {0, {parameter.as<ast::GenericParameterType>()->name}};
  auto order = parameterOrder(member->base);
  order.first += 1;
  order.second.push_back(member->name);
  return order;
}

bool precedes(const Type& left, const Type& right) {
  return parameterOrder(left) < parameterOrder(right);
}

// These stand for other protocols, or hold of every type.
bool isShorthand(const Type& constraint) {
  return constraint.is(Library::Codable) || constraint.is(Library::Copyable) ||
         constraint.is(Library::Any);
}

bool declaresMember(const ast::Lookup& lookup, const Type& protocol, const std::string& name) {
  if (const auto* library = protocol.as<ast::LibraryType>()) {
    return reference::declaresAssociatedType(library->name, name);
  }
  const std::vector<ast::DeclRef> members = lookup.members(protocol, name);
  return !members.empty() && members.front().decl().as<ast::AssociatedTypeDecl>() != nullptr;
}

Generics::Level libraryLevel(Library library) {
  if (isProtocol(library)) return {{std::string(ast::selfParameter)}};
  Generics::Level level;
  while (!genericParameterName(library, level.size()).empty()) {
    level.push_back({std::string(genericParameterName(library, level.size()))});
  }
  return level;
}

// What a library type demands of its own parameters.
std::vector<Requirement> libraryRequirements(Library library) {
  ast::LibraryType type{library};
  for (const Generics::Parameter& parameter : libraryLevel(library)) {
    type.arguments.emplace_back(ast::GenericParameterType{parameter.name});
  }
  if (!isProtocol(library)) return reference::argumentRequirements(type);
  std::vector<Requirement> requirements;
  requirements.push_back(reference::conformance(type.arguments.front(), library));
  return requirements;
}

Generics::Level ownLevel(const ast::Lookup& lookup, const ast::DeclRef& place) {
  const auto* nominal = place.decl().as<ast::NominalDecl>();
  if (nominal != nullptr && nominal->kind == ast::NominalKind::Protocol) {
    return {{std::string(ast::selfParameter)}};
  }
  Generics::Level level;
  if (const ast::Generics* generics = genericsOf(place.decl())) {
    for (const auto& parameter : generics->parameters) {
      level.push_back({parameter.name, parameter.pack});
    }
  }
  if (signatureOf(place.decl()) != nullptr) {
    for (const auto& parameter : reference::writtenFunction(lookup, place).opaqueParameters) {
      level.push_back({parameter.name});
    }
  }
  return level;
}

std::vector<Generics::Level> levelsOf(const ast::Lookup& lookup, const ast::DeclRef& place) {
  if (place.path.empty()) return {};
  std::vector<Generics::Level> levels;
  if (place.decl().as<ast::ExtensionDecl>() == nullptr) {
    levels = levelsOf(lookup, place.parent());
    levels.push_back(ownLevel(lookup, place));
  } else if (const Type type = lookup.declaredType(place); lookup.declaration(type) != nullptr) {
    return levelsOf(lookup, *lookup.declaration(type));
  } else if (const auto* library = type.as<ast::LibraryType>()) {
    levels.push_back(libraryLevel(library->name));
  } else {
    throw Undecidable("it extends a type whose declaration cannot be seen");
  }
  if (levels.back().empty()) levels.pop_back();
  return levels;
}

std::vector<Requirement> factsIn(const Environment& environment, const ast::DeclRef& place) {
  std::vector<Requirement> facts = environment.facts();
  const ast::DeclRef outermost{place.file, {place.path.front()}};
  if (outermost.decl().as<ast::ExtensionDecl>() == nullptr) return facts;
  const Type extended = environment.lookup().declaredType(outermost);
  if (const auto* library = extended.as<ast::LibraryType>()) {
    for (Requirement& each : libraryRequirements(library->name)) facts.push_back(std::move(each));
  }
  return facts;
}

bool holds(const Environment& environment, const Requirement& requirement) {
  try {
    return environment.satisfies(requirement);
  } catch (const Undecidable&) {
    return false;  // Nothing is known yet of a member that it names.
  }
}

// The storage types of SIMDScalar demand these of their scalar.
bool followsFromScalar(const Environment& environment, const Requirement& conformance) {
  const Type& protocol = conformance.constraint;
  return (protocol.is(Library::Hashable) || protocol.is(Library::Equatable) ||
          protocol.is(Library::Encodable) || protocol.is(Library::Decodable)) &&
         holds(environment, reference::conformance(conformance.subject, Library::SIMDScalar));
}

void sortRequirements(const ast::Lookup& lookup, std::vector<Requirement>& all) {
  std::stable_sort(all.begin(), all.end(), [&](const Requirement& left, const Requirement& right) {
    if (left.subject != right.subject) return precedes(left.subject, right.subject);
    if (left.kind != right.kind) return left.kind < right.kind;
    return left.kind == Requirement::Kind::Conformance &&
           constraintOrder(lookup, left.constraint) < constraintOrder(lookup, right.constraint);
  });
}

// Sorted `A == B, A == C` becomes `A == B, B == C`.
std::vector<Requirement> chained(std::vector<Requirement> all) {
  const auto isLink = [](const Requirement& each) {
    return each.kind == Requirement::Kind::SameType && reference::isTypeParameter(each.constraint);
  };
  for (std::size_t i = all.size(); i-- > 1;) {
    if (isLink(all[i]) && isLink(all[i - 1]) && all[i].subject == all[i - 1].subject) {
      all[i].subject = all[i - 1].constraint;
    }
  }
  return all;
}

// Keeps the earliest requirements that imply the rest.
std::vector<Requirement> minimized(const ast::Lookup& lookup, const std::vector<Requirement>& all) {
  std::vector<Requirement> kept;
  Environment known(lookup);
  for (const Requirement& requirement : all) {
    if (holds(known, requirement)) continue;
    kept.push_back(requirement);
    known.assume({requirement});
  }
  for (std::size_t i = kept.size(); kept.size() > 1 && i-- > 0;) {
    std::vector<Requirement> others = kept;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    Environment without(lookup);
    without.assume(others);
    if (holds(without, kept[i])) kept = std::move(others);
  }
  return kept;
}

}  // namespace

Type parameterAt(Position position) {
  return ast::GenericParameterType{"T" + padded(position.depth) + "_" + padded(position.index)};
}

Position positionOf(const ast::GenericParameterType& parameter) {
  const std::string& name = parameter.name;
  const auto numberAt = [&](std::size_t start) {
    return static_cast<std::uint32_t>(std::stoul(name.substr(start, positionDigits)));
  };
  return {numberAt(1), numberAt(positionDigits + 2)};
}

bool isGeneric(const Type& type) {
  return contains(type,
                  [](const Type& part) { return part.as<ast::GenericParameterType>() != nullptr; });
}

std::string moduleOf(const ast::Lookup& lookup, const Type& nominal) {
  if (const ast::DeclRef* declared = lookup.declaration(nominal))
    return moduleOf(lookup, *declared);
  reference::requireKnown(nominal);
  const bool isOurs = nominal.is(Library::Differentiable) ||
                      nominal.is(Library::AnyDifferentiable) || nominal.is(Library::AnyDerivative);
  return isOurs ? std::string(ast::differentiationModule) : "Swift";
}

std::string moduleOf(const ast::Lookup& lookup, const ast::DeclRef& place) {
  for (const ast::Module& module : lookup.program().modules) {
    for (const ast::SourceFile& file : module.files) {
      if (&file == place.file) return module.name;
    }
  }
  throw Undecidable("it is in no module");
}

bool isMarker(const Type& protocol) { return protocol.is(Library::Sendable); }

std::vector<Type> minimalConstraints(const ast::Lookup& lookup,
                                     const std::vector<Type>& constraints) {
  std::vector<Type> all;
  std::vector<Type> implied;
  for (const Type& constraint : constraints) {
    const std::vector<Type> closure = reference::impliedConstraints(lookup, constraint);
    if (isShorthand(constraint)) {
      all.insert(all.end(), closure.begin() + 1, closure.end());
      continue;
    }
    all.push_back(constraint);
    implied.insert(implied.end(), closure.begin() + 1, closure.end());
  }
  std::erase_if(all, [&](const Type& each) {
    return std::find(implied.begin(), implied.end(), each) != implied.end();
  });
  std::sort(all.begin(), all.end(), [&](const Type& left, const Type& right) {
    return constraintOrder(lookup, left) < constraintOrder(lookup, right);
  });
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

Generics::Generics(const ast::Lookup& lookup, const ast::DeclRef& place)
    : levels_(levelsOf(lookup, place)), environment_(lookup) {
  if (!levels_.empty()) learn(factsIn(reference::environmentOf(lookup, place), place));
}

Generics::Generics(const ast::Lookup& lookup, const ast::DeclRef& place,
                   const ast::DifferentiableAttribute& attribute)
    : levels_(levelsOf(lookup, place)), environment_(lookup) {
  if (!levels_.empty()) learn(factsIn(reference::environmentOf(lookup, place, attribute), place));
}

Generics::Generics(const ast::Lookup& lookup, Library library) : environment_(lookup) {
  if (Level level = libraryLevel(library); !level.empty()) levels_.push_back(std::move(level));
  learn(libraryRequirements(library));
}

void Generics::learn(std::vector<Requirement> facts) {
  for (std::uint32_t depth = 0; depth < levels_.size(); ++depth) {
    for (std::uint32_t index = 0; index < levels_[depth].size(); ++index) {
      const std::string& name = levels_[depth][index].name;
      const auto hidden = [&](const ast::Substitution& each) { return each.parameter == name; };
      if (std::any_of(positions_.begin(), positions_.end(), hidden)) {
        throw Undecidable("one generic parameter hides another");
      }
      positions_.push_back({name, parameterAt({depth, index})});
    }
  }
  for (Requirement& fact : facts) {
    reference::requireKnown(fact.constraint);
    fact.subject = substitute(fact.subject, positions_);
    fact.constraint = substitute(fact.constraint, positions_);
  }
  environment_.assume(facts);
  requirements_ = chained(minimized(environment_.lookup(), candidates()));
  sortRequirements(environment_.lookup(), requirements_);
  for (const Requirement& each : requirements_) {
    const auto* member = each.subject.as<ast::MemberType>();
    if (member != nullptr && member->name == "Magnitude" &&
        protocolOf(*member).is(Library::Numeric)) {
      throw Undecidable("what the library demands of 'Magnitude' is not on record");
    }
  }
}

// All that is known, in the order of a signature. Of two equal parameters the earlier is first.
std::vector<Requirement> Generics::candidates() const {
  const ast::Lookup& lookup = environment_.lookup();
  std::vector<Requirement> all = environment_.facts();
  std::erase_if(all, [&](const Requirement& each) {
    return each.kind == Requirement::Kind::Conformance &&
           (isShorthand(each.constraint) || followsFromScalar(environment_, each));
  });
  sortRequirements(lookup, all);
  for (Requirement& each : all) {
    each.constraint = environment_.reduce(each.constraint);
    if (each.kind == Requirement::Kind::Conformance) continue;
    if (reference::isTypeParameter(each.constraint)) {
      std::swap(each.subject, each.constraint);
    } else {
      each.constraint = normalized(lookup, each.constraint);
    }
  }
  sortRequirements(lookup, all);
  return all;
}

bool Generics::isConcrete() const {
  return std::none_of(positions_.begin(), positions_.end(), [&](const ast::Substitution& each) {
    return reference::isTypeParameter(environment_.reduce(each.replacement));
  });
}

Type Generics::adopt(const Type& type) const {
  const Type placed = substitute(type, positions_);
  std::ignore = contains(type, [&](const Type& part) {
    const auto* parameter = part.as<ast::GenericParameterType>();
    if (parameter != nullptr &&
        std::none_of(positions_.begin(), positions_.end(),
                     [&](const auto& each) { return each.parameter == parameter->name; })) {
      throw Undecidable("'" + parameter->name + "' is not in scope");
    }
    if (const auto* function = part.as<ast::FunctionType>()) {
      for (const ast::ParameterType& each : function->parameters) {
        if (reference::isTypeParameter(each.type) &&
            environment_.reduce(substitute(each.type, positions_)).as<ast::FunctionType>()) {
          throw Undecidable("a same-type requirement turns a parameter into a closure");
        }
      }
    }
    return false;
  });
  return normalized(environment_.lookup(), environment_.reduce(placed));
}

bool Generics::implies(const Requirement& requirement) const {
  return holds(environment_, requirement);
}

std::vector<Type> Generics::protocolsOf(const Type& parameter) const {
  const Type reduced = environment_.reduce(parameter);
  std::vector<Type> protocols;
  for (const Requirement& fact : environment_.facts()) {
    if (fact.kind == Requirement::Kind::Conformance && fact.subject == reduced &&
        environment_.lookup().nominalKind(fact.constraint) == ast::NominalKind::Protocol &&
        !fact.constraint.is(Library::AnyObject)) {
      protocols.push_back(fact.constraint);
    }
  }
  return protocols;
}

Type Generics::protocolOf(const ast::MemberType& member) const {
  const ast::Lookup& lookup = environment_.lookup();
  const auto declares = [&](const Type& each) { return declaresMember(lookup, each, member.name); };
  std::vector<Type> roots = protocolsOf(member.base);
  std::erase_if(roots, [&](const Type& protocol) {
    const std::vector<Type> implied = reference::impliedConstraints(lookup, protocol);
    return !declares(protocol) || std::any_of(implied.begin() + 1, implied.end(), declares);
  });
  if (roots.empty()) throw Undecidable("no known protocol declares '" + member.name + "'");
  return minimalConstraints(lookup, roots).front();
}

bool Generics::isAmbiguous(const ast::MemberType& member) const {
  std::vector<Type> protocols = minimalConstraints(environment_.lookup(), protocolsOf(member.base));
  std::erase_if(protocols, isMarker);
  return protocols.size() > 1;
}

}  // namespace wrtcheck::mangling

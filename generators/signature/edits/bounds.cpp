#include "generators/signature/edits/bounds.h"

#include <algorithm>

#include "generators/signature/edits/parts.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

// Inheritance may be circular in a file that a user brings.
constexpr int searchDepth = 12;

bool isFloatingPoint(const Type& type) {
  return type.is(Library::Float) || type.is(Library::Double) || type.is(Library::Float16) ||
         type.is(Library::Float80);
}

bool takesAnyArgument(Library library) {
  return library == Library::Array || library == Library::Optional ||
         library == Library::ArraySlice || library == Library::ContiguousArray ||
         library == Library::UnsafePointer || library == Library::UnsafeMutablePointer;
}

}  // namespace

Bounds::Bounds(const Lookup& lookup, const DeclRef& place, const std::vector<Requirement>& assumed)
    : lookup_(lookup), place_(place), known_(lookup.requirements(place)) {
  for (Requirement& each : lookup.canonical(assumed, place)) known_.push_back(std::move(each));
}

bool Bounds::admits(const Type& type) const {
  if (const auto* generic = type.as<GenericParameterType>()) {
    const std::vector<std::string> visible = lookup_.genericParameters(place_);
    return std::find(visible.begin(), visible.end(), generic->name) != visible.end();
  }
  if (type.as<SelfType>() != nullptr) return lookup_.selfType(place_).has_value();
  if (const auto* member = type.as<MemberType>()) {
    return hasMember(lookup_.canonical(member->base, place_), member->name);
  }
  if (type.as<DeclaredType>() != nullptr) {
    const DeclRef* declaration = lookup_.declaration(type);
    return declaration != nullptr && acceptsArguments(type, *declaration);
  }
  const auto* library = type.as<LibraryType>();
  if (library == nullptr || library->arguments.empty() || takesAnyArgument(library->name)) {
    return true;
  }
  const Type& first = library->arguments.front();
  if (library->name == Library::Result) {
    return library->arguments.back() == Type(ExistentialType{{Library::Error}});
  }
  if (library->name == Library::Dictionary && first.is(Library::String)) return true;
  return first.is(Library::Float) || first.is(Library::Int);
}

bool Bounds::holds(const Requirement& requirement) const {
  if (requirement.kind == Requirement::Kind::Conformance) {
    return satisfies(requirement.subject, requirement.constraint, searchDepth);
  }
  return requirement.subject == requirement.constraint ||
         std::find(known_.begin(), known_.end(), requirement) != known_.end();
}

bool Bounds::satisfies(const Type& type, const Type& constraint, int fuel) const {
  if (fuel == 0) return false;
  if (type == constraint) return true;
  if (constraint.is(Library::Differentiable)) {
    const auto* library = type.as<LibraryType>();
    const auto* member = type.as<MemberType>();
    if (isFloatingPoint(type) || type.is(Library::AnyDifferentiable) ||
        type.is(Library::AnyDerivative) || (member != nullptr && member->name == tangentVector)) {
      return true;
    }
    if (library != nullptr && library->arguments.size() == 1 &&
        (type.is(Library::Array) || type.is(Library::Optional) || isSimd(library->name))) {
      return satisfies(library->arguments.front(), constraint, fuel - 1);
    }
  }
  return declares(type, constraint, fuel) || isPromised(type, constraint, fuel) ||
         std::any_of(known_.begin(), known_.end(), [&](const Requirement& each) {
           // `T == T.TangentVector` presupposes a conformance.
           const auto isType = [&](const Type& part) { return part == type; };
           return each.subject == type && !contains(each.constraint, isType) &&
                  satisfies(each.constraint, constraint, fuel - 1);
         });
}

bool Bounds::declares(const Type& type, const Type& constraint, int fuel) const {
  const std::vector<Substitution> arguments = lookup_.substitutions(type);
  const auto met = [&](const Requirement& condition) {
    return condition.kind == Requirement::Kind::Conformance &&
           satisfies(substitute(condition.subject, arguments), condition.constraint, fuel - 1);
  };
  for (const DeclRef& body : lookup_.bodies(type)) {
    if (const auto* extension = body.decl().as<ExtensionDecl>()) {
      const std::vector<Requirement> conditions = lookup_.canonical(extension->where, body);
      if (extension->inherited.empty() || !std::all_of(conditions.begin(), conditions.end(), met)) {
        continue;
      }
    }
    for (const Type& parent : lookup_.inherited(body)) {
      if (satisfies(parent, constraint, fuel - 1)) return true;
    }
  }
  return false;
}

// By the `associatedtype` that a member of a type parameter stands for.
bool Bounds::isPromised(const Type& type, const Type& constraint, int fuel) const {
  const auto* member = type.as<MemberType>();
  if (member == nullptr) return false;
  for (const Requirement& each : known_) {
    if (each.subject != member->base || each.kind != Requirement::Kind::Conformance) continue;
    for (const DeclRef& found : lookup_.members(each.constraint, member->name)) {
      const auto* associated = found.decl().as<AssociatedTypeDecl>();
      const auto meets = [&](const Type& bound) {
        return satisfies(lookup_.canonical(bound, found), constraint, fuel - 1);
      };
      if (associated != nullptr && std::ranges::any_of(associated->constraints, meets)) return true;
    }
  }
  return false;
}

bool Bounds::hasMember(const Type& base, const std::string& name) const {
  if (name == tangentVector) return satisfies(base, Library::Differentiable, searchDepth);
  if (!lookup_.members(base, name).empty()) return true;
  return std::any_of(known_.begin(), known_.end(), [&](const Requirement& each) {
    if (each.subject != base || each.kind != Requirement::Kind::Conformance) return false;
    if (each.constraint.is(Library::Collection)) return name == "Element";
    return !lookup_.members(each.constraint, name).empty();
  });
}

bool Bounds::acceptsArguments(const Type& type, const DeclRef& declaration) const {
  const Generics* generics = genericsOf(declaration.decl());
  const std::vector<Type>& written = type.as<DeclaredType>()->arguments;
  if (written.empty()) return true;
  if (generics == nullptr || generics->parameters.size() != written.size()) return false;
  std::vector<Substitution> arguments;
  for (std::size_t i = 0; i < written.size(); ++i) {
    arguments.push_back({generics->parameters[i].name, lookup_.canonical(written[i], place_)});
  }
  const std::vector<Requirement> asked = lookup_.requirements(declaration);
  return std::all_of(asked.begin(), asked.end(), [&](const Requirement& each) {
    return holds(
        {each.kind, substitute(each.subject, arguments), substitute(each.constraint, arguments)});
  });
}

}  // namespace wrtcheck::generators

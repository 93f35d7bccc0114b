#include <algorithm>

#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/mangling/discriminator.h"
#include "oracles/reference/mangling/trees.h"

// Source: ASTMangler::appendAnyGenericType and appendContext.
namespace wrtcheck::mangling {
namespace {

using ast::Library;
using ast::Type;
using reference::Undecidable;
using symbols::Kind;

struct NominalKinds {
  Kind unbound;
  Kind bound;
};

NominalKinds kindsOf(ast::NominalKind kind) {
  switch (kind) {
    case ast::NominalKind::Struct:
      return {Kind::Structure, Kind::BoundGenericStructure};
    case ast::NominalKind::Enum:
      return {Kind::Enum, Kind::BoundGenericEnum};
    case ast::NominalKind::Protocol:
      return {Kind::Protocol, Kind::BoundGenericProtocol};
    default:
      return {Kind::Class, Kind::BoundGenericClass};
  }
}

bool isPrivate(const ast::DeclRef& place) {
  return reference::formalAccess(place) <= ast::Access::FilePrivate;
}

// Source: isInPrivateOrLocalContext.
bool isHidden(const ast::Lookup& lookup, const ast::DeclRef& place) {
  if (place.owner() == nullptr) return reference::isLocal(place);
  const ast::DeclRef* owner = lookup.declaration(lookup.declaredType(place.parent()));
  return owner != nullptr && (isPrivate(*owner) || isHidden(lookup, *owner));
}

void requireOrdinary(const ast::Decl& nominal) {
  const auto& parameters = genericsOf(nominal)->parameters;
  if (std::any_of(parameters.begin(), parameters.end(), [](auto& each) { return each.pack; })) {
    throw Undecidable("'" + nominal.name + "' takes a pack");
  }
}

}  // namespace

Tree Trees::nominal(const Type& type, const Generics* generics) {
  if (const auto* implied = type.as<ast::MemberType>()) return impliedNominal(*implied, generics);
  const std::optional<ast::NominalKind> kind = lookup_.nominalKind(type);
  if (!kind) {
    reference::requireKnown(type);
    throw Undecidable("a member is looked up in a type that has none");
  }
  Tree outer = nullptr;
  Tree identifier = nullptr;
  std::vector<Type> arguments;
  if (const auto* library = type.as<ast::LibraryType>()) {
    outer = arena_.text(Kind::Module, moduleOf(lookup_, type));
    identifier = arena_.text(Kind::Identifier, name(library->name));
    arguments = library->arguments;
  } else {
    const auto& declared = std::get<ast::DeclaredType>(type.node());
    const ast::DeclRef& place = *lookup_.declaration(type);
    requireOrdinary(place.decl());
    outer = declared.parent ? context(place.parent(), nominal(*declared.parent, generics))
                            : arena_.text(Kind::Module, moduleOf(lookup_, place));
    identifier = declName(place, arena_.text(Kind::Identifier, declared.name));
    arguments = declared.arguments;
  }
  const Tree unbound = arena_.make(kindsOf(*kind).unbound, {outer, identifier});
  if (generics == nullptr || arguments.empty()) return unbound;
  if (kind == ast::NominalKind::Protocol) throw Undecidable("a protocol has generic arguments");
  rejectRetroactive(type);
  std::vector<Tree> trees;
  trees.reserve(arguments.size());
  for (const Type& argument : arguments) trees.push_back(this->type(argument, *generics));
  return arena_.make(kindsOf(*kind).bound,
                     {arena_.type(unbound), arena_.make(Kind::TypeList, trees)});
}

// A tangent that the compiler or the library declares, in the body that states the conformance.
Tree Trees::impliedNominal(const ast::MemberType& type, const Generics* generics) {
  if (generics != nullptr) rejectRetroactive(type.base);
  const Tree base = nominal(type.base, generics);
  const auto conformance = reference::findConformance(lookup_, type.base, Library::Differentiable);
  if (!conformance) throw Undecidable("the declaration of '" + type.name + "' cannot be seen");
  const Tree outer = conformance->body ? context(*conformance->body, base) : libraryExtension(base);
  return arena_.make(Kind::Structure, {outer, arena_.text(Kind::Identifier, type.name)});
}

Tree Trees::context(const ast::DeclRef& body, Tree extended) {
  if (body.decl().as<ast::ExtensionDecl>() == nullptr) return extended;
  const Type type = lookup_.declaredType(body);
  const Generics& own = genericsIn(body);
  Tree constraints = nullptr;
  if (const auto* library = type.as<ast::LibraryType>()) {
    const Generics declared(lookup_, library->name);
    constraints = signature(own, &declared);
  } else {
    constraints = signature(own, &genericsIn(*lookup_.declaration(type)));
  }
  const std::string module = moduleOf(lookup_, body);
  if (constraints == nullptr && module == moduleOf(lookup_, type) &&
      lookup_.nominalKind(type) != ast::NominalKind::Protocol) {
    return extended;
  }
  return arena_.make(Kind::Extension, {arena_.text(Kind::Module, module), extended,
                                       spelling_ == Spelling::Runtime ? nullptr : constraints});
}

// `extension Array where Element: Differentiable` in _Differentiation, or the same of Optional.
Tree Trees::libraryExtension(Tree extended) {
  const Generics& none = genericsIn({});
  const Tree bound = requirement(
      {ast::Requirement::Kind::Conformance, parameterAt({}), Library::Differentiable}, none);
  const Tree constraints = arena_.make(Kind::DependentGenericSignature,
                                       {arena_.index(Kind::DependentGenericParamCount, 1), bound});
  return arena_.make(Kind::Extension,
                     {arena_.text(Kind::Module, ast::differentiationModule), extended,
                      spelling_ == Spelling::Runtime ? nullptr : constraints});
}

Tree Trees::declName(const ast::DeclRef& place, Tree name) {
  const Tree file = discriminator(place);
  return file == nullptr ? name : arena_.make(Kind::PrivateDeclName, {file, name});
}

Tree Trees::discriminator(const ast::DeclRef& place) {
  if (!isPrivate(place) || isHidden(lookup_, place)) return nullptr;
  if (spelling_ == Spelling::Runtime) {
    throw Undecidable("the runtime names a private type by its address");
  }
  return arena_.text(Kind::Identifier,
                     privateDiscriminator(moduleOf(lookup_, place), place.file->name));
}

// The compiler spells out a conformance that a generic type relies on, if it is declared apart from
// both the conforming type and the protocol.
void Trees::rejectRetroactive(const Type& type) {
  const auto isRetroactive = [&](const Type& part) {
    if (!lookup_.nominalKind(part)) return false;
    for (const ast::DeclRef& body : lookup_.bodies(part)) {
      const std::string module = moduleOf(lookup_, body);
      if (module == moduleOf(lookup_, part)) continue;
      for (const Type& protocol : lookup_.inherited(body)) {
        for (const Type& implied : reference::impliedConstraints(lookup_, protocol)) {
          if (moduleOf(lookup_, implied) != module) return true;
        }
      }
    }
    return false;
  };
  for (const Type& argument : children(type)) {
    if (contains(argument, isRetroactive)) {
      throw Undecidable("a generic argument has a retroactive conformance");
    }
  }
}

}  // namespace wrtcheck::mangling

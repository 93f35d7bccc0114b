#include "model/signature/lookup.h"

#include <algorithm>
#include <utility>

#include "model/signature/platform.h"

namespace wrtcheck::ast {
namespace {

void appendParts(const Type& constraint, std::vector<Type>& parts) {
  if (const auto* composition = constraint.as<ExistentialType>()) {
    for (const Type& part : composition->constraints) appendParts(part, parts);
  } else {
    parts.push_back(constraint);
  }
}

template <class Element>
void append(std::vector<Element>& all, const std::vector<Element>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

template <class Index>
std::vector<DeclRef> entriesOf(const Index& index, std::string_view key) {
  const auto found = index.find(key);
  return found == index.end() ? std::vector<DeclRef>() : found->second;
}

// Takes the `X` off `P<X>`, and returns it by the name of its associated type.
std::vector<Substitution> takePrimaryArguments(const Lookup& lookup, Type& constraint) {
  std::vector<Substitution> given;
  if (lookup.nominalKind(constraint) != NominalKind::Protocol) return given;
  if (const auto* library = constraint.as<LibraryType>()) {
    const char* associated = library->name == Library::Identifiable ? "ID" : "Element";
    for (const Type& argument : library->arguments) given.push_back({associated, argument});
    constraint = library->name;
    return given;
  }
  DeclaredType protocol = *constraint.as<DeclaredType>();
  const auto& names =
      lookup.declaration(constraint)->decl().as<NominalDecl>()->primaryAssociatedTypes;
  for (std::size_t i = 0; i < std::min(names.size(), protocol.arguments.size()); ++i)
    given.push_back({names[i], protocol.arguments[i]});
  protocol.arguments.clear();
  constraint = std::move(protocol);
  return given;
}

}  // namespace

std::string lookupKey(const Type& type) {
  if (const auto* library = type.as<LibraryType>()) return "$" + std::string(name(library->name));
  if (const auto* declared = type.as<DeclaredType>()) {
    return declared->parent ? lookupKey(*declared->parent) + "." + declared->name : declared->name;
  }
  if (const auto* member = type.as<MemberType>())
    return lookupKey(member->base) + "." + member->name;
  if (const auto* unknown = type.as<UnknownType>()) return "?" + unknown->spelling;
  return "?";
}

const Decl* DeclRef::owner() const {
  if (path.size() < 2) return nullptr;
  const Decl* enclosing = path[path.size() - 2];
  return membersOf(*enclosing) != nullptr ? enclosing : nullptr;
}

DeclRef DeclRef::parent() const { return {file, {path.begin(), path.end() - 1}}; }

DeclRef DeclRef::child(const Decl& member) const {
  DeclRef ref = *this;
  ref.path.push_back(&member);
  return ref;
}

Lookup::Lookup(const Case& program) : program_(&program) {
  std::vector<DeclRef> extensions;
  std::map<std::string, ModuleNames> exported;
  for (const Module& module : program.modules) {
    indexImports(module, exported);
    for (const SourceFile& file : module.files) {
      for (const Decl& decl : file.declarations) {
        const DeclRef ref{&file, {&decl}};
        if (decl.as<ExtensionDecl>() != nullptr) {
          extensions.push_back(ref);
        } else if (decl.as<ImportDecl>() == nullptr) {
          globals_[decl.name].push_back(ref);
          indexTypes(ref, "");
        }
      }
    }
  }
  // Last, since an extension may name its type through a typealias.
  for (const DeclRef& extension : extensions) indexExtension(extension);
}

void Lookup::indexTypes(const DeclRef& ref, const std::string& prefix) {
  const Decl& decl = ref.decl();
  const auto* nominal = decl.as<NominalDecl>();
  if (nominal == nullptr && decl.as<TypeAliasDecl>() == nullptr) return;
  const bool first = types_.emplace(prefix + decl.name, ref).second;
  if (nominal == nullptr) return;
  if (first) indexBody(ref, prefix + decl.name);
  for (const Decl& member : nominal->members)
    indexTypes(ref.child(member), prefix + decl.name + ".");
}

void Lookup::indexExtension(const DeclRef& ref) {
  const Type extended = resolveExtended(ref);
  const std::string key = lookupKey(extended);
  extended_.emplace(&ref.decl(), extended);
  extensions_[key].push_back(ref);
  indexBody(ref, key);
  for (const Decl& member : *membersOf(ref.decl())) indexTypes(ref.child(member), key + ".");
}

void Lookup::indexBody(const DeclRef& body, const std::string& key) {
  if (!inheritedOf(body.decl())->empty()) conformingBodies_[key].push_back(body);
  for (const Decl& member : *membersOf(body.decl()))
    members_[key + "." + member.name].push_back(body.child(member));
}

void Lookup::indexImports(const Module& module, std::map<std::string, ModuleNames>& exported) {
  ModuleNames passedOn;
  for (const SourceFile& file : module.files) {
    ModuleNames& visible = imports_[&file];
    for (const Decl& decl : file.declarations) {
      if (decl.as<ImportDecl>() == nullptr) continue;
      ModuleNames brought = exported[decl.name];
      brought.insert(decl.name);
      allImports_.insert(decl.name);
      visible.insert(brought.begin(), brought.end());
      if (std::ranges::count(decl.attributes, Attribute(OtherAttribute{"@_exported"})) > 0)
        passedOn.merge(brought);
    }
  }
  for (const SourceFile& file : module.files)
    imports_[&file].insert(passedOn.begin(), passedOn.end());
  exported[module.name] = std::move(passedOn);
}

const ModuleNames& Lookup::imports(const SourceFile& file) const {
  const auto found = imports_.find(&file);
  return found != imports_.end() ? found->second : allImports_;
}

std::optional<std::string> Lookup::firstUnseen(const ModuleNames& modules) const {
  for (const std::string& module : modules) {
    if (!isPlatformModule(module) &&
        std::ranges::count(program_->modules, module, &Module::name) == 0)
      return module;
  }
  return std::nullopt;
}

const DeclRef* Lookup::declaration(const Type& type) const {
  if (type.as<DeclaredType>() == nullptr) return nullptr;
  const auto found = types_.find(lookupKey(type));
  return found == types_.end() ? nullptr : &found->second;
}

std::vector<DeclRef> Lookup::bodies(const Type& type) const {
  std::vector<DeclRef> all;
  const DeclRef* declared = declaration(type);
  if (declared != nullptr && declared->decl().as<NominalDecl>() != nullptr)
    all.push_back(*declared);
  if (extensions_.empty()) return all;
  const auto found = extensions_.find(lookupKey(type));
  if (found != extensions_.end()) append(all, found->second);
  return all;
}

std::vector<DeclRef> Lookup::conformingBodies(const Type& type) const {
  return entriesOf(conformingBodies_, lookupKey(type));
}

std::vector<DeclRef> Lookup::members(const Type& type, std::string_view name) const {
  return entriesOf(members_, lookupKey(type).append(".").append(name));
}

std::vector<DeclRef> Lookup::globals(std::string_view name) const {
  return entriesOf(globals_, name);
}

Type Lookup::declaredType(const DeclRef& body) const {
  const Decl& decl = body.decl();
  if (decl.as<ExtensionDecl>() != nullptr) {
    const auto found = extended_.find(&decl);
    return found == extended_.end() ? Type(UnknownType{"Self"}) : found->second;
  }
  // A type inside a function has no name that lookup could find.
  if (body.path.size() > 1 && body.owner() == nullptr) return UnknownType{decl.name};
  DeclaredType type{decl.name};
  if (const Generics* generics = genericsOf(decl); generics != nullptr) {
    for (const GenericParameter& parameter : generics->parameters) {
      type.arguments.emplace_back(GenericParameterType{parameter.name});
    }
  }
  if (body.owner() != nullptr) type.parent = declaredType(body.parent());
  return type;
}

std::optional<Type> Lookup::selfType(const DeclRef& place) const {
  DeclRef body = place;
  while (!body.path.empty() && membersOf(body.decl()) == nullptr) body.path.pop_back();
  if (body.path.empty()) return std::nullopt;
  Type type = declaredType(body);
  if (nominalKind(type) == NominalKind::Protocol)
    return GenericParameterType{std::string(selfParameter)};
  return type;
}

std::optional<NominalKind> Lookup::nominalKind(const Type& type) const {
  if (const auto* library = type.as<LibraryType>()) {
    switch (library->name) {
      case Library::Any:
        return std::nullopt;
      case Library::Optional:
      case Library::Result:
      case Library::Never:
        return NominalKind::Enum;
      case Library::KeyPath:
      case Library::WritableKeyPath:
        return NominalKind::Class;
      default:
        return isProtocol(library->name) ? NominalKind::Protocol : NominalKind::Struct;
    }
  }
  const DeclRef* declared = declaration(type);
  const auto* nominal = declared != nullptr ? declared->decl().as<NominalDecl>() : nullptr;
  return nominal != nullptr ? std::optional(nominal->kind) : std::nullopt;
}

std::vector<Type> Lookup::inherited(const DeclRef& body) const {
  std::vector<Type> parts;
  if (const auto* clause = inheritedOf(body.decl())) {
    for (const Type& entry : *clause) appendParts(canonical(entry, body), parts);
  }
  for (Type& part : parts) takePrimaryArguments(*this, part);
  return parts;
}

std::vector<std::string> Lookup::ownParameters(const Type& type) const {
  std::vector<std::string> names;
  if (const auto* library = type.as<LibraryType>()) {
    while (!genericParameterName(library->name, names.size()).empty()) {
      names.emplace_back(genericParameterName(library->name, names.size()));
    }
  } else if (const DeclRef* declared = declaration(type)) {
    for (const GenericParameter& parameter : genericsOf(declared->decl())->parameters) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

std::vector<Substitution> Lookup::substitutions(const Type& type) const {
  std::vector<Substitution> all;
  const std::vector<Type>* arguments = nullptr;
  if (const auto* library = type.as<LibraryType>()) arguments = &library->arguments;
  if (const auto* declared = type.as<DeclaredType>()) {
    if (declared->parent) all = substitutions(*declared->parent);
    arguments = &declared->arguments;
  }
  if (arguments == nullptr || arguments->empty()) return all;
  const std::vector<std::string> names = ownParameters(type);
  for (std::size_t i = 0; i < std::min(names.size(), arguments->size()); ++i) {
    all.push_back({names[i], (*arguments)[i]});
  }
  return all;
}

std::optional<Type> Lookup::superclass(const Type& type) const {
  if (nominalKind(type) != NominalKind::Class || declaration(type) == nullptr) return std::nullopt;
  for (const Type& entry : inherited(*declaration(type))) {
    if (nominalKind(entry) == NominalKind::Class) return substitute(entry, substitutions(type));
  }
  return std::nullopt;
}

std::vector<Type> Lookup::declaredProtocols(const DeclRef& body) const {
  std::vector<Type> found;
  const auto add = [&](const DeclRef& from) {
    for (const Type& entry : inherited(from)) {
      if (declaration(entry) != nullptr && nominalKind(entry) == NominalKind::Protocol &&
          std::find(found.begin(), found.end(), entry) == found.end()) {
        found.push_back(entry);
      }
    }
  };
  add(body);
  for (std::size_t next = 0; next < found.size();) add(*declaration(found[next++]));
  return found;
}

std::vector<DeclRef> Lookup::genericContexts(const DeclRef& place) const {
  std::vector<DeclRef> contexts;
  DeclRef prefix{place.file};
  for (const Decl* decl : place.path) {
    prefix.path.push_back(decl);
    if (decl->as<ExtensionDecl>() != nullptr) {
      if (const DeclRef* extended = declaration(declaredType(prefix)))
        contexts = genericContexts(*extended);
    }
    contexts.push_back(prefix);
  }
  return contexts;
}

std::vector<std::string> Lookup::genericParameters(const DeclRef& place) const {
  std::vector<std::string> names;
  for (const DeclRef& context : genericContexts(place)) {
    if (membersOf(context.decl()) != nullptr) {
      const Type type = declaredType(context);
      const bool library = type.as<LibraryType>() != nullptr;
      if (library) append(names, ownParameters(type));
      // Such as `Array.DifferentiableView`, which is inside `Array`.
      if (const auto* nested = type.as<MemberType>()) {
        for (const Substitution& outer : substitutions(nested->base))
          names.push_back(outer.parameter);
      }
      // An extension of a declared protocol comes after that protocol, which has added `Self`.
      if (nominalKind(type) == NominalKind::Protocol &&
          (library || context.decl().as<NominalDecl>() != nullptr)) {
        names.emplace_back(selfParameter);
        continue;
      }
    }
    if (const Generics* generics = genericsOf(context.decl())) {
      for (const GenericParameter& parameter : generics->parameters)
        names.push_back(parameter.name);
    }
  }
  return names;
}

std::vector<Requirement> Lookup::requirements(const DeclRef& place) const {
  std::vector<Requirement> all;
  for (const DeclRef& context : genericContexts(place)) {
    std::vector<Requirement> written;
    if (const Generics* generics = genericsOf(context.decl())) {
      for (const GenericParameter& parameter : generics->parameters) {
        for (const Type& constraint : parameter.constraints) {
          written.push_back(
              {Requirement::Kind::Conformance, GenericParameterType{parameter.name}, constraint});
        }
      }
      append(written, generics->where);
    }
    if (const auto* extension = context.decl().as<ExtensionDecl>()) {
      append(written, extension->where);
      // `extension Array<Float>` is short for `where Element == Float`.
      for (const Substitution& bound : substitutions(declaredType(context))) {
        const Type parameter = GenericParameterType{bound.parameter};
        if (bound.replacement != parameter)
          all.push_back({Requirement::Kind::SameType, parameter, bound.replacement});
      }
    }
    append(all, canonical(written, context));
    if (membersOf(context.decl()) == nullptr) continue;
    if (const Type type = declaredType(context); nominalKind(type) == NominalKind::Protocol) {
      const Requirement self{Requirement::Kind::Conformance,
                             GenericParameterType{std::string(selfParameter)}, type};
      // `extension P<Float>` gives an associated type as well.
      for (const Requirement& each : canonical({self}, context)) {
        if (std::find(all.begin(), all.end(), each) == all.end()) all.push_back(each);
      }
    }
  }
  return all;
}

std::vector<Requirement> Lookup::canonical(const std::vector<Requirement>& written,
                                           const DeclRef& place) const {
  std::vector<Requirement> all;
  for (const Requirement& requirement : written) {
    const Type subject = canonical(requirement.subject, place);
    const Type constraint = canonical(requirement.constraint, place);
    std::vector<Type> parts;
    if (requirement.kind == Requirement::Kind::Conformance) {
      appendParts(constraint, parts);
    } else {
      parts.push_back(constraint);
    }
    for (Type& part : parts) {
      std::vector<Substitution> given;
      if (requirement.kind == Requirement::Kind::Conformance)
        given = takePrimaryArguments(*this, part);
      all.push_back({requirement.kind, subject, part});
      for (const Substitution& each : given) {
        all.push_back(
            {Requirement::Kind::SameType, MemberType{subject, each.parameter}, each.replacement});
      }
    }
  }
  return all;
}

}  // namespace wrtcheck::ast

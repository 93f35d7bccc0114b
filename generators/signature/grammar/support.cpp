#include "generators/signature/grammar/support.h"

#include <algorithm>
#include <array>
#include <utility>

#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

constexpr auto nominalNames = std::to_array<std::string_view>(
    {"Point", "Vector", "Node", "Leaf", "Branch", "Shape", "Angle", "Dense", "Late", "Inner", "Box",
     "Model", "Tagged", "Plain", "Mode", "Object", "Worker"});
static_assert(nominalNames.size() == static_cast<std::size_t>(Nominal::Actor) + 1);

constexpr auto fieldSuffixes =
    std::to_array<std::string_view>({"", "WithDouble", "WithArray", "WithOptional", "WithPoint",
                                     "WithFrozen", "WithCount", "WithConstant"});
static_assert(fieldSuffixes.size() == static_cast<std::size_t>(Field::Constant) + 1);

constexpr std::string_view outerName = "Outer";

std::string nameOf(Recipe recipe) {
  return std::string(nominalNames.at(static_cast<std::size_t>(recipe.nominal))) +
         std::string(fieldSuffixes.at(static_cast<std::size_t>(recipe.field)));
}

Type supportVariable() { return variable(std::string(supportParameter)); }

// The members of a conformance that the compiler does not derive.
void addHandwrittenConformance(std::vector<Decl>& members, Library tangent) {
  members.push_back({std::string(tangentVector), TypeAliasDecl{tangent}});
  Decl move{"move", FunctionDecl{{.parameters = {{"by", "offset", {tangent}}}}, Body{}}};
  move.modifiers.selfAccess = SelfAccess::Mutating;
  members.push_back(std::move(move));
}

}  // namespace

bool canStore(Nominal nominal, Field field) {
  switch (nominal) {
    case Nominal::Struct:
      return true;
    case Nominal::AdditiveStruct:
      return field == Field::None || field == Field::Double || field == Field::Frozen;
    case Nominal::FinalClass:
      return field == Field::None || field == Field::Array || field == Field::Count;
    default:
      return field == Field::None;
  }
}

bool isGeneric(Nominal nominal) {
  return nominal >= Nominal::Conditional && nominal <= Nominal::Phantom;
}

bool isPlain(Nominal nominal) { return nominal >= Nominal::PlainStruct; }

NominalKind kindOf(Nominal nominal) {
  switch (nominal) {
    case Nominal::Class:
    case Nominal::FinalClass:
    case Nominal::Subclass:
    case Nominal::PlainClass:
      return NominalKind::Class;
    case Nominal::Enum:
    case Nominal::PlainEnum:
      return NominalKind::Enum;
    case Nominal::Actor:
      return NominalKind::Actor;
    default:
      return NominalKind::Struct;
  }
}

Type Support::nominal(Recipe recipe, std::vector<Type> arguments) {
  const std::string name = nameOf(recipe);
  if (recipe.nominal == Nominal::Nested) {
    declare(nominalDecl(std::string(outerName), NominalKind::Enum, {}, unshared(recipe, name)));
    return DeclaredType{name, {}, named(std::string(outerName))};
  }
  if (find(name) == nullptr) {
    for (Decl& decl : unshared(recipe, name)) declarations_.push_back(std::move(decl));
  }
  return named(name, std::move(arguments));
}

Type Support::protocol(ProtocolForm form) {
  if (form == ProtocolForm::Differentiable) return Library::Differentiable;
  Decl decl = nominalDecl("Marker", NominalKind::Protocol, {});
  if (form == ProtocolForm::Refined) {
    decl = nominalDecl("Layer", NominalKind::Protocol, {Library::Differentiable});
  } else if (form == ProtocolForm::Container) {
    decl = nominalDecl("Container", NominalKind::Protocol, {},
                       {{std::string(supportAssociatedType), AssociatedTypeDecl{}}});
  }
  Type type = named(decl.name);
  declare(std::move(decl));
  return type;
}

Type Support::alias(Alias alias, std::vector<Type> arguments) {
  Decl decl{"Real", TypeAliasDecl{Library::Double}};
  if (alias == Alias::Count) {
    decl = {"Count", TypeAliasDecl{Library::Int}};
  } else if (alias == Alias::Function) {
    decl = {"Curve", TypeAliasDecl{FunctionType{{{Library::Float}}, Library::Float}}};
  } else if (alias == Alias::List) {
    decl = {"List", TypeAliasDecl{arrayOf(supportVariable()), {{{std::string(supportParameter)}}}}};
  }
  Type type = named(decl.name, std::move(arguments));
  declare(std::move(decl));
  return type;
}

Type Support::error() {
  declare(nominalDecl("Fault", NominalKind::Struct, {Library::Error}));
  return named("Fault");
}

Expression Support::stub() {
  if (find(stubName) == nullptr) declarations_.insert(declarations_.begin(), stubDecl());
  return stubCall();
}

std::vector<Decl> Support::unshared(Recipe recipe, const std::string& name) {
  const Nominal form = recipe.nominal;
  std::vector<Type> inherited = inheritedBy(form);
  Decl decl = nominalDecl(name, kindOf(form), std::move(inherited), membersFor(recipe));
  decl.modifiers.isFinal = form == Nominal::FinalClass;
  if (isGeneric(form)) {
    GenericParameter parameter{std::string(supportParameter)};
    if (form == Nominal::Constrained) parameter.constraints = {Library::Differentiable};
    decl.as<NominalDecl>()->generics.parameters = {parameter};
  }

  std::vector<Decl> declarations{std::move(decl)};
  if (form == Nominal::Extended || form == Nominal::Conditional) {
    ExtensionDecl extension{named(name), {Library::Differentiable}};
    if (form == Nominal::Conditional) {
      extension.where = {conformance(supportVariable(), Library::Differentiable)};
    }
    declarations.push_back({"", std::move(extension)});
  }
  return declarations;
}

Type Support::tangentOf(const Type& type) const {
  if (const auto* library = type.as<LibraryType>()) {
    // Sugar cannot stand before a dot in every position.
    return memberOf(applied(library->name, library->arguments), tangentVector);
  }
  const auto* declared = type.as<DeclaredType>();
  const Decl* decl = declared != nullptr ? find(declared->name) : nullptr;
  if (const auto* members = decl != nullptr ? membersOf(*decl) : nullptr) {
    for (const Decl& member : *members) {
      if (member.name == tangentVector) return DeclaredType{member.name, {}, type};
    }
  }
  return memberOf(type, tangentVector);
}

const Decl* Support::find(std::string_view name) const {
  const auto found = std::find_if(declarations_.begin(), declarations_.end(),
                                  [&](const Decl& decl) { return decl.name == name; });
  return found == declarations_.end() ? nullptr : &*found;
}

void Support::declare(Decl decl) {
  if (find(decl.name) == nullptr) declarations_.push_back(std::move(decl));
}

std::vector<Type> Support::inheritedBy(Nominal form) {
  switch (form) {
    case Nominal::AdditiveStruct:
      return {Library::Differentiable, Library::AdditiveArithmetic};
    case Nominal::Subclass:
      return {nominal({Nominal::Class})};
    case Nominal::Refining:
      return {protocol(ProtocolForm::Refined)};
    case Nominal::Extended:
    case Nominal::Conditional:
      return {};
    default:
      if (isPlain(form)) return {};
      return {Library::Differentiable};
  }
}

std::vector<Decl> Support::membersFor(Recipe recipe) {
  const Nominal form = recipe.nominal;
  const NominalKind kind = kindOf(form);
  std::vector<Decl> members;
  if (kind == NominalKind::Enum) {
    members = {{"empty", EnumCaseDecl{}}, {"full", EnumCaseDecl{{{Library::Float}}}}};
  } else if (form == Nominal::Conditional || form == Nominal::Constrained) {
    members = {storedProperty("value", supportVariable())};
  } else if (form != Nominal::Subclass) {
    members = {storedProperty("value", Library::Float)};
  }
  if (recipe.field != Field::None) members.push_back(extraField(recipe.field));

  if (kind == NominalKind::Class || kind == NominalKind::Actor) {
    // With initial values, they need no initializer.
    for (Decl& member : members) member.as<VariableDecl>()->initializer = stub();
  }
  if (form == Nominal::Enum) addHandwrittenConformance(members, Library::Float);
  if (form == Nominal::CustomTangent) addHandwrittenConformance(members, Library::Double);
  return members;
}

Decl Support::extraField(Field field) {
  Decl decl = storedProperty("extra", Library::Float);
  VariableDecl& property = *decl.as<VariableDecl>();
  if (field == Field::Double) property.type = Library::Double;
  if (field == Field::Array) property.type = arrayOf(Library::Float);
  if (field == Field::Optional) property.type = optionalOf(Library::Float);
  if (field == Field::Struct) property.type = nominal({Nominal::Struct});
  if (field == Field::Count) property.type = Library::Int;
  if (field == Field::Frozen || field == Field::Count) {
    decl.attributes = {PlainAttribute::NoDerivative};
  }
  property.constant = field == Field::Constant;
  return decl;
}

}  // namespace wrtcheck::generators

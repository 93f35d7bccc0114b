#include <algorithm>

#include "harness/package/lift/lifter.h"

namespace wrtcheck::lift {
namespace {

using source::TypeName;
using DeclarationKind = TypeDeclaration::Kind;

std::vector<Type> typesIn(const Shapes& shapes) {
  std::vector<Type> types;
  for (const Shape& shape : shapes) types.push_back(shape.type);
  return types;
}

}  // namespace

Shape arrayShape(const Shape& element) { return {arrayOf(element.type), {element}}; }

Shape optionalShape(const Shape& wrapped) { return {optionalOf(wrapped.type), {wrapped}}; }

Shape tupleShape(Shapes elements) { return {tupleOf(typesIn(elements)), std::move(elements)}; }

// From the innermost scope outwards.
std::vector<std::string> Lifter::qualifiedNames(const std::string& name) const {
  std::vector<std::string> found;
  for (std::string scope = frame_.owner; !scope.empty();) {
    found.push_back(scope + ".");
    found.back() += name;
    const std::size_t dot = scope.rfind('.');
    scope.resize(dot == std::string::npos ? 0 : dot);
  }
  found.push_back(name);
  return found;
}

std::optional<Shape> Lifter::libraryShape(const std::string& name, const Shapes& arguments) {
  if (name == "Double" || name == "CGFloat" || name == "Float64" || name == "TimeInterval")
    return Shape{TypeKind::Double};
  if (name == "Float" || name == "Float32") return Shape{TypeKind::Float};
  const std::string digitless = name.substr(0, name.find_first_of("123456789"));
  if (digitless == "Int" || digitless == "UInt") return Shape{TypeKind::Int};
  if (name == "Bool") return Shape{TypeKind::Bool};
  if (name == "String") return Shape{TypeKind::String};
  if (name == "Void") return Shape{};
  if (arguments.size() != 1) return std::nullopt;
  if (name == "Array") return arrayShape(arguments[0]);
  if (name == "Optional") return optionalShape(arguments[0]);
  if (digitless == "SIMD" && isScalar(arguments[0].type)) return Shape{TypeKind::Vector, arguments};
  return std::nullopt;
}

Shape Lifter::resolve(const TypeName& name) {
  const Changed deeper(depth_, depth_ + 1);
  spend();
  Shapes parts;
  for (const TypeName& part : name.parts) parts.emplace_back(resolve(part)).label = part.label;
  if (name.kind == TypeName::Kind::Tuple) return tupleShape(std::move(parts));
  if (name.kind == TypeName::Kind::Function) return functionShape(name, std::move(parts));
  if (const auto found = frame_.types.find(name.name); found != frame_.types.end())
    return found->second;
  const TypeDeclaration* declared = visible(package_.types, name.name);
  if (declared != nullptr && declared->kind != DeclarationKind::Extended)
    return declaredShape(*declared, std::move(parts));
  if (const TypeName* alias = visible(package_.aliases, name.name)) return resolve(*alias);
  if (const auto known = libraryShape(name.name, parts)) return *known;
  constexpr std::string_view tangent = ".TangentVector";
  TypeName shorter = name;
  if (name.name.ends_with(tangent)) {
    shorter.name.resize(name.name.size() - tangent.size());  // It has the same fields.
    return resolve(shorter);
  }
  const std::size_t dot = name.name.find('.');
  if (dot == std::string::npos) throw UnknownValue("the type '" + name.name + "'");
  // What comes first is a generic parameter, `Self` or a module.
  const auto outer = frame_.types.find(name.name.substr(0, dot));
  shorter.name.erase(0, dot + 1);
  const Changed inside(frame_, outer == frame_.types.end()
                                   ? Frame{}
                                   : frameFor({nullptr, outer->second, typesOf(outer->second)}));
  return resolve(shorter);
}

Shape Lifter::resolveOrUnknown(const TypeName& name) {
  try {
    return resolve(name);
  } catch (const CannotLift& cause) {
    return {.type = TypeKind::Int, .unknown = cause.what()};
  }
}

Shape Lifter::functionShape(const TypeName& name, Shapes parts) {
  std::vector<Type> types = typesIn(parts);
  for (std::size_t i = 0; i + 1 < types.size(); ++i) {
    if (name.parts[i].passing == Passing::Inout) {
      types[i] = {TypeKind::Inout, {types[i]}};
    } else if (name.parts[i].noDerivative || !isDifferentiable(parts[i])) {
      types[i] = {TypeKind::Excluded, {types[i]}};
    }
  }
  return {{name.differentiable ? TypeKind::Differentiable : TypeKind::Function, types},
          std::move(parts)};
}

// A generic type becomes one type for each list of arguments.
Shape Lifter::declaredShape(const TypeDeclaration& declared, Shapes arguments) {
  if (declared.kind == DeclarationKind::Protocol)
    throw UnknownValue("a value of the protocol '" + declared.name + "'");
  for (std::size_t i = arguments.size(); i < declared.generics.size(); ++i) {
    const auto inScope = frame_.types.find(declared.generics[i].name);
    if (inScope == frame_.types.end())
      throw CannotLift("'" + declared.name + "' without its generic arguments");
    arguments.push_back(inScope->second);
  }
  if (!isConcrete(tupleOf(typesIn(arguments)))) throw CannotLift("a generic type in generic code");
  const auto base = declared.inherited.empty() ? package_.types.end()
                                               : package_.types.find(declared.inherited[0]);
  if (base != package_.types.end() && base->second.kind == DeclarationKind::Class) {
    if (!declared.fields.empty())
      throw CannotLift("the subclass '" + declared.name + "', which has stored properties");
    Shape shape = resolve({TypeName::Kind::Named, base->first});
    shape.declaration = &declared;
    return shape;
  }
  Shape shape{TypeKind::Int, std::move(arguments), &declared};
  const auto hasPayload = [](const TypeDeclaration::Case& each) {
    return each.payload.has_value();
  };
  if (declared.kind == DeclarationKind::Enum && std::ranges::none_of(declared.cases, hasPayload))
    return shape;
  for (const auto& [known, id] : nominals_) {
    if (known.declaration != &declared || typesIn(known.parts) != typesIn(shape.parts)) continue;
    if (!fields_.contains(id))
      throw CannotLift("the type '" + declared.name + "', which contains itself");
    shape.type = nominalType(id);
    return shape;
  }
  declareNominal(shape);
  return shape;
}

Lifter::StoredField Lifter::storedField(const source::Stored& declared, bool differentiable) {
  Shape shape{.type = TypeKind::Int, .unknown = "the property '" + declared.name + "'"};
  try {
    Shape found;
    if (declared.type) found = resolve(*declared.type);
    if (!declared.type && declared.initial) nested([&] { found = value(*declared.initial).shape; });
    if (!isVoid(found.type) && !found.type.is(TypeKind::Function)) shape = found;
  } catch (const CannotLift& cause) {
    shape.unknown = cause.what();
  }
  const bool varies = differentiable && !declared.attributes.noDerivative &&
                      isDifferentiable(shape) && (!declared.isLet || isClass(program_, shape.type));
  return {&declared, shape, ids_.next<FieldId>(), !varies};
}

void Lifter::declareNominal(Shape& shape) {
  const TypeDeclaration& declared = *shape.declaration;
  Nominal nominal{ids_.next<NominalId>()};
  if (declared.kind == DeclarationKind::Enum) nominal.kind = Nominal::Kind::Enum;
  if (declared.kind == DeclarationKind::Class)
    nominal.kind = declared.isFinal ? Nominal::Kind::FinalClass : Nominal::Kind::Class;
  shape.type = nominalType(nominal.id);
  nominals_.emplace_back(shape, nominal.id);
  const Changed inside(frame_, frameFor({nullptr, shape, typesOf(shape)}));
  frame_.types.erase("Self");
  Fields fields;
  for (const source::Stored& each : declared.fields)
    fields.push_back(storedField(each, isDifferentiable(shape)));
  for (const TypeDeclaration::Case& each : declared.cases) {
    fields.push_back({nullptr,
                      each.payload ? resolveOrUnknown(*each.payload) : Shape{TypeKind::Int},
                      ids_.next<FieldId>(), false});
  }
  // The tree has no type without a field.
  if (fields.empty()) fields.push_back({nullptr, {TypeKind::Int}, ids_.next<FieldId>(), true});
  for (const StoredField& field : fields) {
    const bool observed = field.declared != nullptr && field.declared->observed &&
                          !field.noDerivative && !isClass(nominal);
    nominal.fields.push_back({field.id, field.shape.type, field.noDerivative,
                              observed ? Field::Storage::Observed : Field::Storage::Plain});
  }
  fields_[nominal.id] = std::move(fields);
  program_.nominals.push_back(std::move(nominal));
}

// The types and protocols whose members it has, the most specific first.
std::vector<std::string> Lifter::ownersOf(const Shape& shape) const {
  std::vector<std::string> names;
  if (shape.declaration != nullptr) {
    names = {shape.declaration->name};
  } else if (isScalar(shape.type)) {
    names = {shape.type.is(TypeKind::Float) ? "Float" : "Double", "BinaryFloatingPoint",
             "FloatingPoint", "Comparable", "Differentiable"};
  } else if (shape.type.is(TypeKind::Array)) {
    names = {"Array", "RandomAccessCollection", "Collection", "Sequence"};
  } else if (shape.type.is(TypeKind::Optional)) {
    names = {"Optional"};
  } else if (shape.type.is(TypeKind::Vector)) {
    names = {"SIMD2", "SIMD3", "SIMD4", "SIMD"};
  } else if (shape.type.is(TypeKind::Int)) {
    names = {"Int"};
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto declared = package_.types.find(names[i]);
    if (declared == package_.types.end()) continue;
    for (const std::string& each : declared->second.inherited) {
      if (std::ranges::find(names, each) == names.end()) names.push_back(each);
    }
  }
  return names;
}

// To the user's compiler. In the tree every struct and class conforms.
bool Lifter::isDifferentiable(const Shape& shape) const {
  if (shape.type.is(TypeKind::Array) || shape.type.is(TypeKind::Optional))
    return isDifferentiable(shape.parts[0]);
  if (!shape.type.is(TypeKind::Nominal))
    return isArithmetic(shape.type) || shape.type.is(TypeKind::Variable);
  return shape.declaration->kind != DeclarationKind::Enum &&
         std::ranges::count(ownersOf(shape), "Differentiable") > 0;
}

bool Lifter::carries(const Type& type) const {
  const std::vector<Generic> none;
  return !isConcrete(type) ? !isFunction(type) : Context{program_, none}.carries(type);
}

const Lifter::Fields& Lifter::fieldsOf(const Shape& shape) const {
  static const Fields none;
  const auto found =
      shape.type.is(TypeKind::Nominal) ? fields_.find(shape.type.nominal()) : fields_.end();
  return found != fields_.end() ? found->second : none;
}

Lifter::Types Lifter::typesOf(const Shape& host) {
  Types types{{"Self", host}};
  for (std::size_t i = 0; i < host.parts.size(); ++i) {
    if (host.declaration == nullptr) {
      types[host.type.is(TypeKind::Array)      ? "Element"
            : host.type.is(TypeKind::Optional) ? "Wrapped"
                                               : "Scalar"] = host.parts[i];
    } else if (i < host.declaration->generics.size()) {
      types[host.declaration->generics[i].name] = host.parts[i];
    }
  }
  return types;
}

// As in `Zone.zero` or `[Float](repeating:count:)`.
std::optional<TypeName> Lifter::typeNamedBy(const Term& term) const {
  std::optional<TypeName> found;
  if (const auto* list = term.as<source::List>(); list != nullptr && list->elements.size() == 1) {
    found = typeNamedBy(*list->elements[0].value);
    if (found) return TypeName{TypeName::Kind::Named, "Array", {*found}};
  } else if (const auto* dot = term.as<source::Dot>(); dot != nullptr && dot->base) {
    found = typeNamedBy(*dot->base);
    if (!found) return found;
    found->name += "." + dot->name;
    if (visible(package_.types, found->name) != nullptr || dot->name == "TangentVector")
      return found;
  } else if (const auto* name = term.as<source::Name>();
             name != nullptr && !frame_.names.contains(name->name)) {
    const std::string& word = name->name;
    if (frame_.types.contains(word) || visible(package_.types, word) != nullptr ||
        visible(package_.aliases, word) != nullptr || word == "Array" || word == "Optional" ||
        word.starts_with("SIMD") || libraryShape(word, {})) {
      return TypeName{TypeName::Kind::Named, word, name->arguments};
    }
  }
  return std::nullopt;
}

}  // namespace wrtcheck::lift

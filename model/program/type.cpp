#include "model/program/type.h"

#include <utility>

namespace wrtcheck::program {
namespace {

bool namesNominal(TypeKind kind) {
  return kind == TypeKind::Nominal || kind == TypeKind::Associated || kind == TypeKind::Existential;
}

bool allowsParts(TypeKind kind, std::size_t count) {
  switch (kind) {
    case TypeKind::Tuple:
      return true;
    case TypeKind::Array:
    case TypeKind::Optional:
    case TypeKind::Associated:
    case TypeKind::Inout:
    case TypeKind::Excluded:
      return count == 1;
    case TypeKind::Nominal:
      return count <= 1;
    case TypeKind::Function:
    case TypeKind::Differentiable:
      return count >= 1;
    default:
      return count == 0;
  }
}

}  // namespace

void require(bool condition, const char* rule) {
  if (!condition) throw Invalid(rule);
}

Type::Type(Kind kind, std::vector<Type> parts) : kind_(kind), parts_(std::move(parts)) {
  require(!namesNominal(kind) && kind != Kind::Variable, "a type names its declaration");
  checkArity();
}

Type::Type(Kind kind, NominalId nominal, std::vector<Type> parts)
    : kind_(kind), declaration_(static_cast<std::uint32_t>(nominal)), parts_(std::move(parts)) {
  require(namesNominal(kind), "such a type names no declaration");
  checkArity();
}

Type::Type(GenericId generic)
    : kind_(Kind::Variable), declaration_(static_cast<std::uint32_t>(generic)) {}

void Type::checkArity() const {
  require(allowsParts(kind_, parts_.size()), "a type has the parts of its kind");
}

bool Type::is(NominalId wanted) const { return is(Kind::Nominal) && nominal() == wanted; }

bool Type::is(GenericId wanted) const { return is(Kind::Variable) && generic() == wanted; }

Type Type::withParts(std::vector<Type> parts) const {
  Type changed;
  changed.kind_ = kind_;
  changed.declaration_ = declaration_;
  changed.parts_ = std::move(parts);
  changed.checkArity();
  return changed;
}

const Type& Type::inner() const {
  require(parts_.size() == 1, "the type has one part");
  return parts_[0];
}

std::span<const Type> Type::parameters() const {
  require(isFunction(*this), "it is a function");
  return {parts_.data(), parts_.size() - 1};
}

const Type& Type::result() const {
  require(isFunction(*this), "it is a function");
  return parts_.back();
}

NominalId Type::nominal() const {
  require(namesNominal(kind_), "the type has a declaration");
  return NominalId{declaration_};
}

GenericId Type::generic() const {
  require(is(Kind::Variable), "the type is a generic parameter");
  return GenericId{declaration_};
}

bool Type::operator==(const Type& other) const {
  return kind_ == other.kind_ && declaration_ == other.declaration_ && parts_ == other.parts_;
}

Type tupleOf(std::vector<Type> elements) { return {TypeKind::Tuple, std::move(elements)}; }

Type arrayOf(Type element) { return {TypeKind::Array, {std::move(element)}}; }

Type optionalOf(Type wrapped) { return {TypeKind::Optional, {std::move(wrapped)}}; }

Type nominalType(NominalId nominal, std::vector<Type> arguments) {
  return {TypeKind::Nominal, nominal, std::move(arguments)};
}

Type variableType(GenericId generic) { return Type(generic); }

Type functionType(std::vector<Type> parameters, Type result, TypeKind kind) {
  parameters.push_back(std::move(result));
  return {kind, std::move(parameters)};
}

bool isVoid(const Type& type) { return type.is(TypeKind::Tuple) && type.parts().empty(); }

bool isScalar(const Type& type) { return type.is(TypeKind::Float) || type.is(TypeKind::Double); }

bool isArithmetic(const Type& type) { return isScalar(type) || type.is(TypeKind::Vector); }

bool hasLiterals(const Type& type) {
  return isScalar(type) || type.is(TypeKind::Int) || type.is(TypeKind::Bool) ||
         type.is(TypeKind::String);
}

bool isFunction(const Type& type) {
  return type.is(TypeKind::Function) || type.is(TypeKind::Differentiable);
}

const Type& bare(const Type& parameter) {
  const bool wrapped = parameter.is(TypeKind::Inout) || parameter.is(TypeKind::Excluded);
  return wrapped ? parameter.inner() : parameter;
}

}  // namespace wrtcheck::program

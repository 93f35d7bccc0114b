#include "generators/signature/edits/simpler_types.h"

#include <utility>

#include "generators/signature/edits/parts.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

// Copies of one value, each with one change.
template <class Value>
class Variants {
 public:
  explicit Variants(const Value& original) : original_(original) {}

  void add(const std::function<void(Value&)>& change) {
    Value copy = original_;
    change(copy);
    if (copy != original_) found_.push_back(std::move(copy));
  }
  template <class Member>
  void reset(Member Value::*member) {
    add([&](Value& value) { value.*member = Member{}; });
  }
  [[nodiscard]] std::vector<Value> take() { return std::move(found_); }

 private:
  const Value& original_;
  std::vector<Value> found_;
};

std::vector<FunctionType> plainerFunctions(const FunctionType& function) {
  Variants<FunctionType> variants(function);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    variants.add([&](FunctionType& each) { eraseAt(each.parameters, i); });
    for (const ParameterType& plainer : plainerParameters(function.parameters[i])) {
      variants.add([&](FunctionType& each) { each.parameters[i] = plainer; });
    }
  }
  for (const Effects& fewer : fewerEffects(function.effects)) {
    variants.add([&](FunctionType& each) { each.effects = fewer; });
  }
  variants.reset(&FunctionType::repeatedDifferentiability);
  if (function.differentiability && !function.repeatedDifferentiability) {
    variants.reset(&FunctionType::differentiability);
    variants.add([](FunctionType& each) { each.differentiability = Differentiability::Reverse; });
  }
  variants.reset(&FunctionType::convention);
  variants.reset(&FunctionType::isolation);
  variants.reset(&FunctionType::escaping);
  variants.reset(&FunctionType::sendable);
  variants.reset(&FunctionType::sendingResult);
  return variants.take();
}

void addShorterTuples(const TupleType& tuple, std::vector<Type>& found) {
  for (std::size_t i = 0; tuple.elements.size() > 2 && i < tuple.elements.size(); ++i) {
    TupleType shorter = tuple;
    eraseAt(shorter.elements, i);
    found.emplace_back(std::move(shorter));
  }
}

void addPlainerLibraryTypes(const LibraryType& type, std::vector<Type>& found) {
  if (isSimd(type.name) && type.name != Library::SIMD2) {
    found.emplace_back(LibraryType{Library::SIMD2, type.arguments});
  }
  const bool hasShorthand = type.name == Library::Array || type.name == Library::Optional;
  if (hasShorthand && type.sugar == Sugar::ImplicitlyUnwrapped) {
    found.emplace_back(LibraryType{type.name, type.arguments, Sugar::Shorthand});
  }
}

// The parts that can stand where `type` does.
std::vector<Type> valueParts(const Type& type) {
  if (type.as<ExistentialType>() != nullptr || type.as<OpaqueType>() != nullptr ||
      type.as<PackType>() != nullptr) {
    return {};
  }
  if (const auto* declared = type.as<DeclaredType>()) return declared->arguments;
  std::vector<Type> parts = children(type);
  for (Type& part : parts) {
    if (const auto* function = part.as<FunctionType>()) {
      FunctionType anywhere = *function;
      anywhere.escaping = false;
      part = anywhere;
    }
  }
  return parts;
}

// Whether child number `position` of `type` is a constraint, a namespace or a thrown type.
bool isFixedChild(const Type& type, std::size_t position) {
  if (const auto* function = type.as<FunctionType>()) {
    return function->effects.thrown && position == function->parameters.size();
  }
  if (const auto* declared = type.as<DeclaredType>()) return declared->parent && position == 0;
  return valueParts(type).empty();
}

}  // namespace

std::vector<Type> simplerAtTop(const Type& type) {
  if (type.is(Library::Float) || type.isVoid()) return {};
  std::vector<Type> found{Library::Float};
  if (!type.is(Library::Int)) found.emplace_back(Library::Int);
  for (const Type& part : valueParts(type)) {
    if (!part.is(Library::Float) && !part.is(Library::Int)) found.push_back(part);
  }
  if (const auto* tuple = type.as<TupleType>()) {
    addShorterTuples(*tuple, found);
    const Type unlabelled = tupleOf(children(type));
    if (unlabelled != type) found.push_back(unlabelled);
  }
  if (const auto* library = type.as<LibraryType>()) addPlainerLibraryTypes(*library, found);
  if (const auto* function = type.as<FunctionType>()) {
    for (FunctionType& each : plainerFunctions(*function)) found.emplace_back(std::move(each));
  }
  return found;
}

std::vector<Type> simplerAnywhere(const Type& type) {
  std::vector<Type> found = simplerAtTop(type);
  const std::vector<Type> parts = children(type);
  for (std::size_t position = 0; position < parts.size(); ++position) {
    if (isFixedChild(type, position)) continue;
    for (const Type& simpler : simplerAnywhere(parts[position])) {
      std::size_t next = 0;
      found.push_back(
          mapChildren(type, [&](const Type& part) { return next++ == position ? simpler : part; }));
    }
  }
  return found;
}

std::vector<ParameterType> plainerParameters(const ParameterType& type) {
  Variants<ParameterType> variants(type);
  variants.reset(&ParameterType::ownershipLast);
  if (!type.ownershipLast) {
    variants.reset(&ParameterType::ownership);
    variants.reset(&ParameterType::noDerivative);
  }
  variants.reset(&ParameterType::variadic);
  variants.reset(&ParameterType::autoclosure);
  variants.reset(&ParameterType::sending);
  variants.reset(&ParameterType::isolated);
  variants.reset(&ParameterType::compileTimeConstant);
  return variants.take();
}

std::vector<Effects> fewerEffects(const Effects& effects) {
  Variants<Effects> variants(effects);
  variants.reset(&Effects::async);
  variants.add([](Effects& each) { each = {.async = each.async}; });
  if (effects.throwing != Throwing::No) {
    variants.add([](Effects& each) { each = {each.async, Throwing::Throws}; });
  }
  return variants.take();
}

}  // namespace wrtcheck::generators

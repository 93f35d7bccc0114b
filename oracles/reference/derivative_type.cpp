#include "oracles/reference/derivative_type.h"

#include <algorithm>
#include <string>
#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/tangent.h"

namespace wrtcheck::reference {
namespace {

ast::Type tangentOfSlot(const Environment& environment, const Function& original, ast::Slot slot) {
  std::optional<ast::Type> tangent = tangentOf(environment, original.typeOf(slot));
  if (!tangent) throw Undecidable("one of the types that it differentiates has no tangent");
  requireKnown(*tangent);
  return std::move(*tangent);
}

std::string unusedParameterName(const Function& function) {
  std::string name = "v";
  while (std::any_of(function.parameters.begin(), function.parameters.end(),
                     [&](const Input& parameter) { return parameter.name == name; })) {
    name += '_';
  }
  return name;
}

}  // namespace

std::string_view label(LinearMapKind kind) {
  return kind == LinearMapKind::Differential ? "differential" : "pullback";
}

ast::FunctionType linearMapType(const Environment& environment, const Function& original,
                                const ast::Differentiation& differentiation, LinearMapKind kind) {
  const bool forward = kind == LinearMapKind::Differential;
  const ast::LinearMap& map = forward ? differentiation.differential : differentiation.pullback;
  ast::FunctionType type;
  for (const ast::LinearMap::Input& input : map.inputs) {
    // A differential takes each tangent just as the original takes the value.
    ast::ParameterType parameter = forward ? original.input(input.slot) : ast::ParameterType{};
    parameter.type = tangentOfSlot(environment, original, input.slot);
    if (input.inout != (parameter.ownership == ast::Ownership::Inout)) {
      parameter.ownership = input.inout ? ast::Ownership::Inout : ast::Ownership::Default;
    }
    type.parameters.push_back(std::move(parameter));
  }
  std::vector<ast::Type> outputs;
  outputs.reserve(map.outputs.size());
  for (const ast::Slot output : map.outputs) {
    outputs.push_back(tangentOfSlot(environment, original, output));
  }
  type.result = ast::tupleOf(outputs);
  return type;
}

ast::Type derivativeResult(const ast::Type& value, const ast::FunctionType& linearMap,
                           LinearMapKind kind) {
  return ast::TupleType{{{value, "value"}, {linearMap, std::string(label(kind))}}};
}

bool isLinearizable(const Environment& environment, const ast::Type& type) {
  return environment.isDifferentiable(type) && isOwnTangent(environment, type);
}

Function transposeOf(const Function& original, const std::vector<ast::Slot>& wrt) {
  Function transpose{.opaqueParameters = original.opaqueParameters};
  if (!includes(wrt, selfSlot)) transpose.self = original.self;
  for (std::size_t i = 0; i < original.parameters.size(); ++i) {
    if (!includes(wrt, parameterSlot(i))) transpose.parameters.push_back(original.parameters[i]);
  }
  const std::string name = unusedParameterName(transpose);
  transpose.parameters.push_back({{original.result}, name, name});
  std::vector<ast::Type> results;
  results.reserve(wrt.size());
  for (const ast::Slot slot : wrt) results.push_back(original.typeOf(slot));
  transpose.result = ast::tupleOf(results);
  return transpose;
}

}  // namespace wrtcheck::reference

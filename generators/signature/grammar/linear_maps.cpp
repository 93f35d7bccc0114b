#include "generators/signature/grammar/linear_maps.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

Type tangentSpelling(const Support& support, const Type& type, bool conforms) {
  if (!conforms) return type;
  if (type.as<TupleType>() == nullptr) return support.tangentOf(type);
  return mapChildren(type, [&](const Type& each) { return tangentSpelling(support, each, true); });
}

std::vector<ParameterType> inputTangents(const Support& support, const Differentiated& function) {
  const Draft& draft = function.draft;
  std::vector<ParameterType> inputs;
  if (function.wrt.self && draft.self) {
    inputs.push_back({tangentSpelling(support, function.self, draft.self != Standing::Plain),
                      function.mutatesSelf ? Ownership::Inout : Ownership::Default});
  }
  for (const std::uint32_t position : function.wrt.parameters) {
    const ParameterType& original = draft.signature.parameters.at(position).type;
    const bool conforms = draft.standings.at(position) != Standing::Plain;
    inputs.push_back({.type = tangentSpelling(support, original.type, conforms),
                      .ownership = original.ownership,
                      .variadic = original.variadic});
  }
  return inputs;
}

}  // namespace

FunctionType guessLinearMap(const Support& support, const Differentiated& function, MapKind kind) {
  const Type result =
      tangentSpelling(support, function.draft.signature.result, function.resultConforms);
  std::vector<Type> results =
      result.as<TupleType>() != nullptr ? children(result) : std::vector{result};
  std::erase(results, Type{});
  const std::vector<ParameterType> inputs = inputTangents(support, function);
  if (kind == MapKind::Differential) return {inputs, tupleOf(results)};

  FunctionType pullback;
  for (const Type& each : results) pullback.parameters.push_back({each});
  std::vector<Type> outputs;
  for (const ParameterType& input : inputs) {
    if (input.ownership == Ownership::Inout) {
      pullback.parameters.push_back(input);
    } else {
      outputs.push_back(input.type);
    }
  }
  pullback.result = tupleOf(outputs);
  return pullback;
}

}  // namespace wrtcheck::generators

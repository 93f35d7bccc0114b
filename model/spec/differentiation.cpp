#include "model/spec/differentiation.h"

#include <utility>

namespace wrtcheck::spec {
namespace {

// SIL passes `self` last.
std::vector<std::size_t> loweredOrder(const Signature& signature) {
  std::vector<std::size_t> order;
  for (std::size_t i = 1; i <= signature.parameters.size(); ++i) order.push_back(i);
  order.push_back(0);
  return order;
}

ast::Slot resultSlot(std::size_t position) {
  return {ast::Slot::Kind::Result, static_cast<std::uint32_t>(position)};
}

std::vector<Port> formalResultPorts(const Theory& theory, const Signature& signature) {
  std::vector<Port> ports;
  for (const FormalResult& result : signature.results) {
    ports.push_back({resultSlot(ports.size()),
                     result.present && result.type.hasTangent() && !result.type.emptyTangent,
                     theory.logic.truth(false)});
  }
  return ports;
}

std::vector<std::uint32_t> indicesOf(const Valuation& values, const std::vector<IndexRun>& runs) {
  std::vector<std::uint32_t> indices;
  for (const IndexRun& run : runs) {
    if (!values.holds(run.selected)) continue;
    const int first = values.value(run.first);
    const int width = values.value(run.width);
    for (int i = 0; i < width; ++i) indices.push_back(static_cast<std::uint32_t>(first + i));
  }
  return indices;
}

ast::LinearMap mapOf(const Valuation& values, const LinearMap& map) {
  ast::LinearMap plain;
  for (const Port& port : map.inputs) {
    if (values.holds(port.present)) plain.inputs.push_back({port.slot, values.holds(port.inout)});
  }
  for (const Port& port : map.outputs) {
    if (values.holds(port.present)) plain.outputs.push_back(port.slot);
  }
  return plain;
}

}  // namespace

// Source: autodiff::getFunctionSemanticResults; swiftlang/swift#29959 and #66873.
Terms resultInputs(const Theory& theory, const Signature& signature, const Terms& wrt) {
  const Term evenIfNotWrt = theory.is(ast::Dialect::Legacy2020);
  Terms results;
  for (const Parameter& input : signature.inputs()) {
    results.push_back(input.present && input.inout && (wrt[results.size()] || evenIfNotWrt));
  }
  return results;
}

Term semanticResultCount(const Theory& theory, const Signature& signature, const Terms& wrt) {
  Terms results = resultInputs(theory, signature, wrt);
  for (const FormalResult& result : signature.results) results.push_back(result.present);
  return theory.logic.count(results);
}

// Source: autodiff::getLoweredParameterIndices.
std::vector<IndexRun> parameterIndices(const Theory& theory, const Signature& signature,
                                       const Terms& wrt) {
  const Logic& logic = theory.logic;
  const std::vector<Parameter> inputs = signature.inputs();
  std::vector<IndexRun> runs;
  Term next = logic.number(0);
  for (const std::size_t i : loweredOrder(signature)) {
    const Parameter& input = inputs[i];
    const Term exploded =
        !(input.inout || input.variadic) || theory.has(Quirk::UnexplodedTupleIndices);
    const Term width =
        ite(input.present, ite(exploded, input.type.leaves, logic.number(1)), logic.number(0));
    runs.push_back({wrt[i], next, width});
    next = next + width;
  }
  return runs;
}

// Source: autodiff::getFunctionSemanticResultIndices.
std::vector<IndexRun> resultIndices(const Theory& theory, const Signature& signature,
                                    const Terms& wrt) {
  const Logic& logic = theory.logic;
  const Term one = logic.number(1);
  const Term zero = logic.number(0);
  std::vector<IndexRun> runs;
  Term next = zero;
  for (const FormalResult& result : signature.results) {
    const Term width = ite(
        result.present, ite(theory.has(Quirk::NestedResultIndices), one, result.type.leaves), zero);
    runs.push_back({result.present, next, width});
    next = next + width;
  }
  // Every `inout` takes a number, whether or not it is a result.
  const std::vector<Parameter> inputs = signature.inputs();
  const Terms isResult = resultInputs(theory, signature, wrt);
  for (const std::size_t i : loweredOrder(signature)) {
    runs.push_back({isResult[i], next, one});
    next = next + ite(inputs[i].present && inputs[i].inout, one, zero);
  }
  return runs;
}

Term hasIndex(const Logic& logic, const std::vector<IndexRun>& runs, Term index) {
  Terms within;
  for (const IndexRun& run : runs)
    within.push_back(run.selected && run.first <= index && index < run.first + run.width);
  return logic.any(within);
}

// Source: AnyFunctionType::getAutoDiffDerivativeFunctionLinearMapType, as for the pullback.
LinearMap differential(const Theory& theory, const Signature& signature, const Terms& wrt) {
  const std::vector<Parameter> inputs = signature.inputs();
  const Terms isResult = resultInputs(theory, signature, wrt);
  LinearMap map{{}, formalResultPorts(theory, signature)};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    map.inputs.push_back({inputSlot(i), wrt[i], inputs[i].inout});
    map.outputs.push_back({inputSlot(i), isResult[i] && !wrt[i], theory.logic.truth(false)});
  }
  return map;
}

LinearMap pullback(const Theory& theory, const Signature& signature, const Terms& wrt) {
  const std::vector<Parameter> inputs = signature.inputs();
  const Terms isResult = resultInputs(theory, signature, wrt);
  LinearMap map{formalResultPorts(theory, signature), {}};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    map.inputs.push_back({inputSlot(i), isResult[i], wrt[i]});
    map.outputs.push_back({inputSlot(i), wrt[i] && !inputs[i].inout, theory.logic.truth(false)});
  }
  return map;
}

ast::Slot inputSlot(std::size_t position) {
  if (position == 0) return {ast::Slot::Kind::Self};
  return {ast::Slot::Kind::Parameter, static_cast<std::uint32_t>(position - 1)};
}

std::vector<ast::Slot> slotsOf(const Valuation& values, const Terms& inputs) {
  std::vector<ast::Slot> slots;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (values.holds(inputs[i])) slots.push_back(inputSlot(i));
  }
  return slots;
}

ast::Differentiation evaluate(const Theory& theory, const Valuation& values,
                              const Signature& signature, const Terms& wrt) {
  ast::Differentiation answer{.wrt = slotsOf(values, wrt)};
  for (std::size_t i = 0; i < signature.results.size(); ++i) {
    if (values.holds(signature.results[i].present)) answer.results.push_back(resultSlot(i));
  }
  const Terms isResult = resultInputs(theory, signature, wrt);
  for (const std::size_t i : loweredOrder(signature)) {
    if (values.holds(isResult[i])) answer.results.push_back(inputSlot(i));
  }
  answer.differential = mapOf(values, differential(theory, signature, wrt));
  answer.pullback = mapOf(values, pullback(theory, signature, wrt));
  try {
    std::vector<std::uint32_t> parameters =
        indicesOf(values, parameterIndices(theory, signature, wrt));
    answer.resultIndices = indicesOf(values, resultIndices(theory, signature, wrt));
    answer.parameterIndices = std::move(parameters);
  } catch (const Unresolved&) {
    answer.indicesKnown = false;
  }
  return answer;
}

}  // namespace wrtcheck::spec

#include "oracles/reference/differentiation.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "oracles/reference/conformance.h"
#include "oracles/reference/tangent.h"

namespace wrtcheck::reference {
namespace {

using ast::Diagnostic;
using ast::Dialect;
using ast::Rule;
using ast::Slot;
using ast::Type;
using Slots = std::vector<Slot>;

// How many SIL values a type is passed as.
std::uint32_t leafCount(const Type& type) {
  // It could be a typealias for a tuple.
  if (type.as<ast::UnknownType>() != nullptr) requireKnown(type);
  const auto* tuple = type.as<ast::TupleType>();
  if (tuple == nullptr) return 1;
  std::uint32_t count = 0;
  for (const ast::TupleElement& element : tuple->elements) count += leafCount(element.type);
  return count;
}

Slots inSilOrder(const Function& function) {
  Slots slots = function.inputs();
  if (function.self) std::rotate(slots.begin(), slots.begin() + 1, slots.end());
  return slots;
}

std::vector<std::uint32_t> parameterIndices(const Function& function, const Slots& wrt) {
  std::vector<std::uint32_t> indices;
  std::uint32_t next = 0;
  std::size_t remaining = wrt.size();
  for (const Slot slot : inSilOrder(function)) {
    if (remaining == 0) break;
    const ast::ParameterType& input = function.input(slot);
    const bool whole = slot == selfSlot || function.isInout(slot) || input.variadic;
    const std::uint32_t end = next + (whole ? 1 : leafCount(input.type));
    if (includes(wrt, slot)) {
      while (next < end) indices.push_back(next++);
      --remaining;
    }
    next = end;
  }
  return indices;
}

std::vector<std::uint32_t> resultIndices(const Function& function, const Slots& results) {
  std::vector<std::uint32_t> indices;
  std::uint32_t next = 0;
  for (const std::uint32_t formal = leafCount(function.result); next < formal;) {
    indices.push_back(next++);
  }
  for (const Slot slot : inSilOrder(function)) {
    if (!function.isInout(slot)) continue;
    if (includes(results, slot)) indices.push_back(next);
    ++next;
  }
  return indices;
}

bool carriesDerivative(const Environment& environment, const Type& type) {
  if (type.as<ast::TupleType>() == nullptr) return environment.isDifferentiable(type);
  return !tangentOf(environment, type).value().isVoid();
}

void addLinearMaps(const Environment& environment, const Function& function,
                   ast::Differentiation& shape) {
  for (const Slot result : shape.results) {
    if (includes(shape.wrt, result) || !carriesDerivative(environment, function.typeOf(result))) {
      continue;
    }
    shape.differential.outputs.push_back(result);
    shape.pullback.inputs.push_back({result});
  }
  for (const Slot input : shape.wrt) {
    const bool inout = function.isInout(input);
    shape.differential.inputs.push_back({input, inout});
    if (inout) {
      shape.pullback.inputs.push_back({input, true});
    } else {
      shape.pullback.outputs.push_back(input);
    }
  }
}

std::variant<Slot, ast::Illegal> resolveEntry(const Function& function,
                                              const ast::WrtEntry& entry) {
  if (std::holds_alternative<ast::WrtSelf>(entry)) {
    if (function.self) return selfSlot;
    return broken(Rule::WrtSelfInstance, Diagnostic::diff_params_clause_self_instance_method_only);
  }
  if (const auto* index = std::get_if<ast::WrtIndex>(&entry)) {
    if (index->index < function.parameters.size()) return parameterSlot(index->index);
    return broken(Rule::WrtIndexRange, Diagnostic::diff_params_clause_param_index_out_of_range);
  }
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    if (function.parameters[i].name == std::get<ast::WrtName>(entry).name) return parameterSlot(i);
  }
  return broken(Rule::WrtUnknownName, Diagnostic::diff_params_clause_param_name_unknown);
}

bool isInoutParameter(const Function& function, Slot slot) {
  return slot.kind == Slot::Kind::Parameter && function.isInout(slot);
}

Slots inferWrt(const Environment& environment, const Function& function, Dialect dialect) {
  Slots wrt = function.inputs();
  std::erase_if(wrt, [&](Slot slot) {
    return (dialect == Dialect::Proposal2023 && isInoutParameter(function, slot)) ||
           !environment.isDifferentiable(function.typeOf(slot));
  });
  return wrt;
}

// The `inout` parameters that the author of a Void function probably meant.
std::optional<ast::WrtSuggestion> suggestWrt(const Environment& environment,
                                             const Function& function) {
  if (!function.result.isVoid()) return std::nullopt;
  Slots meant = function.inputs();
  std::erase_if(meant, [&](Slot slot) {
    return !isInoutParameter(function, slot) ||
           !environment.isDifferentiable(function.typeOf(slot));
  });
  return meant.empty() ? std::nullopt : std::optional(ast::WrtSuggestion{std::move(meant)});
}

std::optional<ast::Illegal> checkSets(const Environment& environment, const Function& function,
                                      const Slots& wrt, Dialect dialect) {
  if (wrt.empty()) {
    return broken(Rule::WrtEmpty, Diagnostic::diff_params_clause_no_inferred_parameters);
  }
  const Slots results = semanticResults(function, wrt, dialect);
  if (results.empty()) {
    return broken(Rule::ResultVoid, Diagnostic::autodiff_attr_original_void_result);
  }
  if (dialect == Dialect::Legacy2020 && results.size() > 1) {
    if (function.result.as<ast::UnknownType>() != nullptr) requireKnown(function.result);
    return broken(Rule::ResultMultiple,
                  Diagnostic::autodiff_attr_original_multiple_semantic_results);
  }
  const auto valid = [&](Slot slot) { return hasTangent(environment, function.typeOf(slot)); };
  if (!std::all_of(results.begin(), results.end(), valid)) {
    return broken(Rule::ResultNotDifferentiable,
                  Diagnostic::autodiff_attr_result_not_differentiable);
  }
  if (!std::all_of(wrt.begin(), wrt.end(), valid)) {
    return broken(Rule::WrtNotDifferentiable,
                  Diagnostic::diff_params_clause_param_not_differentiable);
  }
  return std::nullopt;
}

}  // namespace

ast::Illegal broken(Rule rule, Diagnostic diagnostic) { return {{{rule, diagnostic}}}; }

bool includes(const Slots& slots, Slot wanted) {
  return std::find(slots.begin(), slots.end(), wanted) != slots.end();
}

std::variant<Slots, ast::Illegal> resolveClause(const Function& function,
                                                const std::vector<ast::WrtEntry>& clause) {
  Slots wrt;
  for (const ast::WrtEntry& entry : clause) {
    const auto resolved = resolveEntry(function, entry);
    if (const auto* illegal = std::get_if<ast::Illegal>(&resolved)) return *illegal;
    const Slot slot = std::get<Slot>(resolved);
    if (!wrt.empty() && slot == selfSlot) {
      return broken(Rule::WrtSelfFirst, Diagnostic::diff_params_clause_self_must_be_first);
    }
    if (!wrt.empty() && wrt.back() != selfSlot && slot.position <= wrt.back().position) {
      return broken(Rule::WrtOrder, Diagnostic::diff_params_clause_params_not_original_order);
    }
    wrt.push_back(slot);
  }
  return wrt;
}

Slots semanticResults(const Function& function, const Slots& wrt, Dialect dialect) {
  Slots results = function.formalResults();
  for (const Slot slot : inSilOrder(function)) {
    if (function.isInout(slot) && (dialect == Dialect::Legacy2020 || includes(wrt, slot))) {
      results.push_back(slot);
    }
  }
  return results;
}

ast::Differentiation differentiate(const Environment& environment, const Function& function,
                                   Slots wrt, Dialect dialect) {
  ast::Differentiation shape{.accessor = function.accessor, .wrt = std::move(wrt)};
  shape.results = semanticResults(function, shape.wrt, dialect);
  try {
    shape.resultIndices = resultIndices(function, shape.results);
    shape.parameterIndices = parameterIndices(function, shape.wrt);
  } catch (const Undecidable&) {
    shape.resultIndices.clear();
    shape.indicesKnown = false;
  }
  addLinearMaps(environment, function, shape);
  return shape;
}

ast::Outcome checkDifferentiation(const Environment& environment, const Function& function,
                                  const std::vector<ast::WrtEntry>& clause, Dialect dialect) {
  if (function.parameters.empty() &&
      !(function.self && environment.isDifferentiable(function.self->type))) {
    return broken(Rule::NoParameters, Diagnostic::diff_function_no_parameters);
  }
  auto resolved = resolveClause(function, clause);
  if (const auto* illegal = std::get_if<ast::Illegal>(&resolved)) return *illegal;
  Slots wrt = clause.empty() ? inferWrt(environment, function, dialect) : std::get<Slots>(resolved);
  if (std::optional<ast::Illegal> illegal = checkSets(environment, function, wrt, dialect)) {
    const Rule rule = illegal->violations.front().rule;
    if (dialect == Dialect::Proposal2023 && clause.empty() &&
        (rule == Rule::WrtEmpty || rule == Rule::ResultVoid)) {
      illegal->suggestion = suggestWrt(environment, function);
    }
    return *illegal;
  }
  return ast::Legal{{differentiate(environment, function, std::move(wrt), dialect)}};
}

}  // namespace wrtcheck::reference

#include "model/signature/rule.h"

#include <array>
#include <cstddef>

namespace wrtcheck::ast {
namespace {

constexpr auto ruleNames = std::to_array<std::string_view>({
    "attr-syntax",
    "attr-kind",
    "needs-import",
    "attr-placement",
    "signature-invalid",
    "result-opaque",
    "class-init",
    "class-dynamic-self",
    "where-requirement",
    "where-nongeneric",
    "where-layout",
    "no-parameters",
    "wrt-self-instance",
    "wrt-self-first",
    "wrt-unknown-name",
    "wrt-index-range",
    "wrt-order",
    "wrt-empty",
    "result-void",
    "result-multiple",
    "result-not-differentiable",
    "wrt-not-differentiable",
    "attr-duplicate",
    "class-override",
    "witness-match",
    "type-kind",
    "type-attrs",
    "noderivative-position",
    "type-param",
    "type-no-params",
    "type-result",
    "type-linear",
    "type-void",
    "conv-form",
    "conv-kind",
    "conv-noderivative",
    "conv-other",
    "deriv-shape",
    "deriv-lookup",
    "deriv-storage",
    "deriv-static",
    "deriv-access",
    "deriv-linear-map",
    "deriv-duplicate",
    "transpose",
});
static_assert(ruleNames.size() == static_cast<std::size_t>(Rule::Transpose) + 1);

constexpr auto dialectNames =
    std::to_array<std::string_view>({"shipped", "legacy-2020", "proposal-2023"});

}  // namespace

std::vector<Rule> allRules() {
  std::vector<Rule> rules;
  for (std::size_t i = 0; i < ruleNames.size(); ++i) rules.push_back(static_cast<Rule>(i));
  return rules;
}

std::string_view name(Rule rule) { return ruleNames.at(static_cast<std::size_t>(rule)); }

std::vector<Dialect> allDialects() {
  return {Dialect::Shipped, Dialect::Legacy2020, Dialect::Proposal2023};
}

std::string_view name(Dialect dialect) {
  return dialectNames.at(static_cast<std::size_t>(dialect));
}

std::optional<Dialect> dialectNamed(std::string_view wanted) {
  for (const Dialect dialect : allDialects()) {
    if (name(dialect) == wanted) return dialect;
  }
  return std::nullopt;
}

}  // namespace wrtcheck::ast

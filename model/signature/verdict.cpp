#include "model/signature/verdict.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "model/signature/overloaded.h"

namespace wrtcheck::ast {
namespace {

std::string describeSlot(const Slot& slot) {
  if (slot.kind == Slot::Kind::Self) return "self";
  return fmt::format("{}{}", slot.kind == Slot::Kind::Result ? "result" : "parameter",
                     slot.position);
}

template <class Element, class Describe>
std::string describeAll(const std::vector<Element>& list, Describe describeOne,
                        std::string_view separator = ", ") {
  std::vector<std::string> parts(list.size());
  std::transform(list.begin(), list.end(), parts.begin(), describeOne);
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string describeMap(const LinearMap& map) {
  const auto input = [](const LinearMap::Input& each) {
    return (each.inout ? "inout " : "") + describeSlot(each.slot);
  };
  return fmt::format("({}) -> ({})", describeAll(map.inputs, input),
                     describeAll(map.outputs, describeSlot));
}

std::string describeFunction(const Differentiation& function) {
  const std::string_view accessor = !function.accessor                       ? ""
                                    : function.accessor == AccessorKind::Set ? "setter "
                                                                             : "getter ";
  return fmt::format(
      "{}wrt ({}), results ({}), [parameters {}] [results {}], differential {}, pullback {}",
      accessor, describeAll(function.wrt, describeSlot),
      describeAll(function.results, describeSlot), fmt::join(function.parameterIndices, " "),
      fmt::join(function.resultIndices, " "), describeMap(function.differential),
      describeMap(function.pullback));
}

std::string describeViolation(const Violation& violation) {
  if (!violation.diagnostic) return std::string(name(violation.rule));
  const std::string_view recovery = violation.recovery == Recovery::Clean ? ""
                                    : violation.recovery == Recovery::Unspecified
                                        ? " and recovery"
                                        : " and skipped source";
  return fmt::format("{} [{}]{}", name(violation.rule), name(*violation.diagnostic), recovery);
}

std::vector<std::uint32_t> relatedPositions(const Outcome& outcome) {
  return std::visit(Overloaded{[](const Undecided&) { return std::vector<std::uint32_t>(); },
                               [](const auto& decided) { return decided.related; }},
                    outcome);
}

// `outcome` without the indices that `other` does not know.
Outcome asFarAsKnown(Outcome outcome, const Outcome& other) {
  auto* legal = std::get_if<Legal>(&outcome);
  const auto* otherLegal = std::get_if<Legal>(&other);
  if (legal == nullptr || otherLegal == nullptr) return outcome;
  for (std::size_t i = 0; i < std::min(legal->functions.size(), otherLegal->functions.size());
       ++i) {
    if (otherLegal->functions[i].indicesKnown) continue;
    legal->functions[i].indicesKnown = false;
    legal->functions[i].parameterIndices.clear();
    legal->functions[i].resultIndices.clear();
  }
  return outcome;
}

bool conflict(const Outcome& left, const Outcome& right) {
  if (std::holds_alternative<Undecided>(left) || std::holds_alternative<Undecided>(right))
    return false;
  return left != right && asFarAsKnown(left, right) != asFarAsKnown(right, left);
}

}  // namespace

Legality legality(const Verdict& verdict) {
  Legality overall = Legality::Legal;
  for (const Outcome& outcome : verdict.outcomes) {
    if (std::holds_alternative<Illegal>(outcome)) return Legality::Illegal;
    if (std::holds_alternative<Undecided>(outcome)) overall = Legality::Undecided;
  }
  return overall;
}

std::optional<std::size_t> firstConflict(const Verdict& left, const Verdict& right) {
  const std::size_t common = std::min(left.outcomes.size(), right.outcomes.size());
  for (std::size_t i = 0; i < common; ++i) {
    if (conflict(left.outcomes[i], right.outcomes[i])) return i;
  }
  return left.outcomes.size() == right.outcomes.size() ? std::nullopt : std::optional(common);
}

std::vector<DeclRef> relatedDeclarations(const Site& site, const Outcome& outcome) {
  std::vector<DeclRef> found;
  std::visit(
      [&](const auto& node) {
        if constexpr (requires { node.candidates; }) {
          for (const std::uint32_t position : relatedPositions(outcome))
            found.push_back(node.candidates[position]);
        }
      },
      site.node);
  return found;
}

std::string describe(const Outcome& outcome) {
  const std::vector<std::uint32_t> related = relatedPositions(outcome);
  const std::string relation =
      related.empty() ? "" : fmt::format("with candidate {}, ", fmt::join(related, " and "));
  return relation +
         std::visit(
             Overloaded{
                 [](const Legal& legal) {
                   return legal.functions.empty()
                              ? "legal"
                              : "legal: " + describeAll(legal.functions, describeFunction, "; ");
                 },
                 [](const Illegal& illegal) {
                   std::string text =
                       "illegal: " + describeAll(illegal.violations, describeViolation);
                   if (illegal.suggestion)
                     text += "; try wrt " + describeAll(illegal.suggestion->wrt, describeSlot);
                   return text;
                 },
                 [](const Undecided& undecided) { return "undecided: " + undecided.reason; }},
             outcome);
}

}  // namespace wrtcheck::ast

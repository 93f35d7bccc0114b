#include "model/spec/spelling.h"

#include <fmt/format.h>

namespace wrtcheck::spec {
namespace {

Term spellParts(const Logic& logic, const std::vector<Part>& parts) {
  Term list = logic.nil();
  for (const Part& part : parts)
    list = ite(part.present, logic.pair(list, logic.pair(logic.leaf(part.mark), part.type)), list);
  return list;
}

// A missing kind means `reverse`.
int kindCode(const std::optional<ast::Differentiability>& kind) {
  if (!kind) return -1;
  return static_cast<int>(
      kind == ast::Differentiability::Unspecified ? ast::Differentiability::Reverse : *kind);
}

}  // namespace

Term spellNamed(Logic& logic, std::string_view name, const Terms& arguments) {
  Term tree = logic.leaf(logic.symbol(name));
  for (const Term& argument : arguments) tree = logic.pair(tree, argument);
  return tree;
}

Term labelMark(Logic& logic, std::string_view label) { return logic.symbol(label); }

Term parameterMark(Logic& logic, const ast::ParameterType& parameter) {
  const auto* function = parameter.type.as<ast::FunctionType>();
  // `borrowing` and `__shared` are two spellings of one convention, as are the other two.
  const ast::Ownership ownership =
      parameter.ownership == ast::Ownership::Shared  ? ast::Ownership::Borrowing
      : parameter.ownership == ast::Ownership::Owned ? ast::Ownership::Consuming
                                                     : parameter.ownership;
  return logic.symbol(fmt::format(
      "({} {:d}{:d}{:d}{:d}{:d}{:d}{:d}", static_cast<int>(ownership), parameter.noDerivative,
      parameter.variadic, parameter.autoclosure, parameter.sending, parameter.isolated,
      parameter.compileTimeConstant, function != nullptr && function->escaping));
}

Term spellTuple(Logic& logic, const std::vector<Part>& elements) {
  Terms present;
  Term only = logic.nil();
  for (const Part& element : elements) {
    present.push_back(element.present);
    only = ite(element.present, element.type, only);
  }
  return ite(logic.count(present) == 1, only,
             spellNamed(logic, "(,)", {spellParts(logic, elements)}));
}

Term spellFunction(Logic& logic, const ast::FunctionType& modifiers,
                   const std::vector<Part>& parameters, Term result) {
  const ast::Convention convention = modifiers.convention == ast::Convention::Swift
                                         ? ast::Convention::Default
                                         : modifiers.convention;
  const std::string name = fmt::format(
      "->{} {} {} {:d}{:d}{:d}{:d}", kindCode(modifiers.differentiability),
      static_cast<int>(convention), static_cast<int>(modifiers.isolation), modifiers.effects.async,
      modifiers.effects.throwing != ast::Throwing::No, modifiers.sendable, modifiers.sendingResult);
  return spellNamed(logic, name, {spellParts(logic, parameters), result});
}

}  // namespace wrtcheck::spec

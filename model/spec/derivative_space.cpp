#include <fmt/format.h>

#include "model/spec/registration.h"
#include "model/spec/relation_space.h"
#include "model/spec/spelling.h"

namespace wrtcheck::spec {
namespace {

// The first types of the palette.
constexpr int positionOfInt = 1;
constexpr int positionOfDouble = 2;

}  // namespace

DerivativeSpace::DerivativeSpace(const Theory& before, const Theory& after, Bounds bounds,
                                 Count count)
    : FunctionSpace(before, bounds),
      marks_(chooseMarks("derivative", logic_.truth(true), logic_.truth(count == Count::Two))) {
  using Host = Palette::Host;
  require(host_.is(Host::Module, Host::Struct, Host::PlainStruct) &&
          !member_.is(Member::Initializer));
  for (const ParameterChoice& each : parameters_)
    require(each.type.index <= positionOfDouble && !each.variadic);
  for (const ResultChoice& each : results_) require(each.type.index <= positionOfDouble);
  while (closures_.size() < (count == Count::Two ? 2U : 1U))
    closures_.push_back(chooseClosure({&before, &after}, closures_.size()));
}

DerivativeSpace::Closure DerivativeSpace::chooseClosure(
    const std::array<const Theory*, 2>& theories, std::size_t which) {
  const std::string name = fmt::format("closure{}.", which);
  Closure closure{flag(name + "forward", logic_.truth(true)),
                  choose(name + "fits", 3, logic_.truth(true)),
                  {},
                  logic_.nil()};
  for (const Theory* theory : theories) {
    const Term chosen = closure.fits == static_cast<int>(closure.maps.size());
    const LinearMap& map = closure.maps.emplace_back(mapOf(*theory, which, closure.forward));
    closure.spelling = ite(chosen, spell(map), closure.spelling);
    for (const auto* ports : {&map.inputs, &map.outputs}) {
      for (const Port& port : *ports) {
        const Term lacksTangent = port.slot.kind == ast::Slot::Kind::Self
                                      ? !declaration().signature.self.type.conforms
                                      : typeOf(port.slot) == positionOfInt;
        require(!(chosen && port.present && lacksTangent));
      }
    }
  }
  return closure;
}

Terms DerivativeSpace::wrtOf(const Theory& theory, std::size_t which) const {
  return wrtSet(theory, declaration().signature, marks_.at(which).clause);
}

// The ports of both kinds in a row, of which only those of one are present.
LinearMap DerivativeSpace::mapOf(const Theory& theory, std::size_t which, Term forward) const {
  LinearMap both;
  for (const bool isForward : {true, false}) {
    const LinearMap map = (isForward ? differential : pullback)(theory, declaration().signature,
                                                                wrtOf(theory, which));
    const Term taken = forward == logic_.truth(isForward);
    for (const Port& port : map.inputs)
      both.inputs.push_back({port.slot, taken && port.present, port.inout});
    for (const Port& port : map.outputs)
      both.outputs.push_back({port.slot, taken && port.present, port.inout});
  }
  return both;
}

Term DerivativeSpace::typeOf(ast::Slot slot) const {
  if (slot.kind == ast::Slot::Kind::Self) return logic_.number(-1);
  return slot.kind == ast::Slot::Kind::Result ? results_.at(slot.position).type.index
                                              : parameters_.at(slot.position).type.index;
}

Term DerivativeSpace::spell(const LinearMap& map) const {
  const auto partsOf = [&](const std::vector<Port>& ports) {
    std::vector<Part> parts;
    parts.reserve(ports.size());
    for (const Port& port : ports) {
      parts.push_back({port.present, logic_.leaf(typeOf(port.slot)),
                       ite(port.inout, logic_.number(1), logic_.number(0))});
    }
    return parts;
  };
  return spellFunction(logic_, {}, partsOf(map.inputs), spellTuple(logic_, partsOf(map.outputs)));
}

Checks DerivativeSpace::ownChecks(const Theory& theory, std::size_t which) const {
  const Closure& closure = closures_.at(which);
  Checks checks =
      wrtChecks(theory, declaration().signature, marks_.at(which).clause, wrtOf(theory, which));
  append(checks,
         linearMapChecks(theory, closure.spelling, spell(mapOf(theory, which, closure.forward))));
  return checks;
}

Checks DerivativeSpace::duplicateChecks(const Theory& theory) const {
  return duplicateDerivativeChecks(theory, closures_.at(0).forward == closures_.at(1).forward &&
                                               sameSet(logic_, wrtOf(theory, 0), wrtOf(theory, 1)));
}

ast::Type DerivativeSpace::writtenClosure(const Valuation& values, const Closure& closure) const {
  const auto fits = static_cast<std::size_t>(values.value(closure.fits));
  if (fits == closure.maps.size()) return ast::FunctionType{.parameters = {{ast::Library::String}}};
  const auto tangentOf = [&](const Port& port) -> ast::Type {
    const int position = values.value(typeOf(port.slot));
    return position >= 0 ? palette_.types().at(position).type
                         : ast::MemberType{ast::SelfType{}, "TangentVector"};
  };
  ast::FunctionType type;
  std::vector<ast::Type> outputs;
  for (const Port& port : closure.maps[fits].inputs) {
    if (!values.holds(port.present)) continue;
    type.parameters.push_back({tangentOf(port), values.holds(port.inout)
                                                    ? ast::Ownership::Inout
                                                    : ast::Ownership::Default});
  }
  for (const Port& port : closure.maps[fits].outputs) {
    if (values.holds(port.present)) outputs.push_back(tangentOf(port));
  }
  type.result = tupleOf(outputs);
  return type;
}

ast::Case DerivativeSpace::program(const Valuation& values) const {
  ast::Case whole = DeclarationSpace::program(values);
  functionIn(whole).attributes.clear();
  const ast::Decl original = functionIn(whole);
  std::vector<ast::Decl>& globals = whole.modules.front().files.front().declarations;
  std::vector<ast::Decl>& beside =
      membersOf(globals.back()) != nullptr ? *membersOf(globals.back()) : globals;
  for (std::size_t i = 0; i < closures_.size(); ++i) {
    ast::Decl& derivative = beside.emplace_back(original);
    derivative.name = i == 0 ? "d" : "e";
    derivative.attributes = {
        ast::RegistrationAttribute{.kind = ast::RegistrationAttribute::Kind::Derivative,
                                   .original = {.name = original.name},
                                   .wrt = writtenClause(values, marks_.at(i).clause)}};
    auto& [signature, body] = *derivative.as<ast::FunctionDecl>();
    signature.result =
        ast::TupleType{{{signature.result, "value"},
                        {writtenClosure(values, closures_[i]),
                         values.holds(closures_[i].forward) ? "differential" : "pullback"}}};
    body = ast::Body{{{ast::Expression{ast::Verbatim{"fatalError()"}}}}};
  }
  return whole;
}

}  // namespace wrtcheck::spec

#include "model/spec/space.h"

#include <fmt/format.h>

namespace wrtcheck::spec {

Space::Space(const Theory& theory, Bounds bounds, Types types)
    : logic_(theory.logic), palette_(theory), types_(types) {
  Term previous = logic_.truth(true);
  for (unsigned i = 0; i < bounds.parameters; ++i) {
    const std::string name = fmt::format("parameter{}", i);
    const Term present = flag(name, previous);
    const TypeChoice type = chooseType(name + ".type", present);
    const Term passing = choose(name + ".passing", 3, present);
    parameters_.push_back({present, type, passing == 1, passing == 2});
    previous = present;
  }
  previous = logic_.truth(true);
  for (unsigned i = 0; i < bounds.results; ++i) {
    const std::string name = fmt::format("result{}", i);
    previous = flag(name, previous);
    results_.push_back({previous, chooseType(name + ".type", previous)});
  }
  // A lone tuple would be split.
  require(implies(results_[0].present && results_[0].type.facts.tuple, results_[1].present));
}

Term Space::choose(const std::string& name, int options, Term matters, int size) {
  // Booleans in unary suit the solver far better than a bounded integer does.
  Term value = logic_.number(0);
  Choice choice;
  for (int option = 1; option < options; ++option) {
    choice.push_back(logic_.boolean(options == 2 ? name : fmt::format("{}={}", name, option)));
    value = ite(choice.back(), logic_.number(option), value);
  }
  if (choice.empty()) return value;
  require(implies(logic_.any(choice), matters) && logic_.atMost(choice, 1));
  choices_.push_back(choice);
  departures_.insert(departures_.end(), size, logic_.any(choice));
  return value;
}

Space::TypeChoice Space::typeAt(const std::string& name, const std::vector<Palette::Entry>& entries,
                                Term index) {
  if (types_ == Types::Any) {
    const TypeFacts facts = freeFacts(logic_, name + ".");
    require(invariant(facts));
    return {index, facts, logic_.boolean(name + ".ownTangent") && facts.hasTangent()};
  }
  TypeChoice chosen{index, entries.front().facts, entries.front().ownTangent};
  for (int i = 1; i < std::ssize(entries); ++i) {
    chosen.facts = ite(index == i, entries[i].facts, chosen.facts);
    chosen.ownTangent = ite(index == i, entries[i].ownTangent, chosen.ownTangent);
  }
  return chosen;
}

Space::TypeChoice Space::chooseType(const std::string& name, Term matters) {
  const int options = types_ == Types::Any ? 1 : static_cast<int>(palette_.types().size());
  const Term index = choose(name, options, matters);
  // After Float comes the plainest type that does not conform.
  departures_.push_back(index > 1);
  return typeAt(name, palette_.types(), index);
}

Term Space::usesType(int index) const {
  if (types_ == Types::Any) return logic_.boolean(fmt::format("uses-type{}", index));
  Terms uses;
  for (const ParameterChoice& parameter : parameters_)
    uses.push_back(parameter.present && parameter.type.index == index);
  for (const ResultChoice& result : results_)
    uses.push_back(result.present && result.type.index == index);
  return logic_.any(uses);
}

Signature Space::signature() const {
  const Term no = logic_.truth(false);
  Terms present;
  Signature signature{{no, logic_.number(-1), palette_.selves().front().facts, no, no}, {}, {}, no};
  for (const ParameterChoice& parameter : parameters_) {
    signature.parameters.push_back({parameter.present, logic_.number(std::ssize(present)),
                                    parameter.type.facts, parameter.inout, parameter.variadic});
    present.push_back(parameter.present);
  }
  for (const ResultChoice& result : results_)
    signature.results.push_back({result.present, result.type.facts});
  signature.declaredCount = logic_.count(present);
  return signature;
}

std::vector<ast::ParameterType> Space::parameterTypes(const Valuation& values) const {
  std::vector<ast::ParameterType> types;
  for (const ParameterChoice& parameter : parameters_) {
    if (!values.holds(parameter.present)) break;
    types.push_back({.type = palette_.types().at(values.value(parameter.type.index)).type,
                     .ownership = values.holds(parameter.inout) ? ast::Ownership::Inout
                                                                : ast::Ownership::Default,
                     .variadic = values.holds(parameter.variadic)});
  }
  return types;
}

ast::Type Space::resultType(const Valuation& values) const {
  std::vector<ast::Type> elements;
  for (const ResultChoice& result : results_) {
    if (values.holds(result.present))
      elements.push_back(palette_.types().at(values.value(result.type.index)).type);
  }
  return tupleOf(elements);
}

ast::Generics Space::generics(const Valuation& values) const {
  ast::Generics used;
  for (const ast::GenericParameter& parameter : palette_.genericParameters()) {
    if (values.holds(anyType([&](const ast::Type& type) { return mentions(type, parameter); })))
      used.parameters.push_back(parameter);
  }
  return used;
}

}  // namespace wrtcheck::spec

#include <fmt/format.h>

#include "model/program/print/printer.h"

// Writes the pullback of a function whose body is a polynomial.
namespace wrtcheck::program {
namespace {

Expression variableFor(const Parameter& parameter) {
  return {ExpressionKind::Variable, parameter.type, {}, parameter.id};
}

// The statement that calls it with its own parameters.
Statement forwarding(const Function& function) {
  Expression call{ExpressionKind::Call, function.result, {}, function.id};
  for (const Parameter& each : function.parameters) call.operands.push_back(variableFor(each));
  for (const Generic& each : function.generics) call.typeArguments.push_back(variableType(each.id));
  if (!isSetter(function)) return {StatementKind::Evaluate, {call}};
  const Expression value = call.operands.back();
  call.operands.pop_back();
  call.id = function.implements;
  return {StatementKind::Assign, {call, value}};
}

}  // namespace

std::string Printer::originalName(const Function& function) const {
  const Function& named = isSetter(function) ? functionOf(program_, function.implements) : function;
  std::string name = nameOf(named.id);
  const char* keyword = named.role == Role::Initializer ? "init"
                        : named.role == Role::Subscript ? "subscript"
                        : named.role == Role::Callable  ? "callAsFunction"
                                                        : nullptr;
  if (keyword != nullptr) {
    name = fmt::format("{}({}:", keyword, name);
    for (std::size_t i = hasSelf(named) ? 2 : 1; i < named.parameters.size(); ++i) name += "_:";
    name += ")";
  }
  return isSetter(function) ? name + ".set" : name;
}

std::pair<Id, std::string> Printer::tangentPlace(const Expression& place) const {
  if (place.is(ExpressionKind::Variable)) return {place.id, ""};
  if (!place.is(ExpressionKind::Field)) return {};
  const Type& owner = place.operands[0].type;
  if (fieldOf(program_, owner, place.id).noDerivative) return {};
  auto [root, path] = tangentPlace(place.operands[0]);
  return {root, path + tangentField(owner, place.id)};
}

void Printer::transpose(const Expression& term, const std::string& seed, Adjoints& adjoints) {
  using enum Expression::Kind;
  for (std::size_t i = 0; i < term.operands.size() && !term.is(Field); ++i) {
    std::string share = seed;
    if (term.is(Subtract) && i == 1) {
      share = "(-" + seed + ")";
    } else if (term.is(Multiply)) {
      share = fmt::format("{} * {}", seed,
                          expression(term.operands[1 - i], Hint::Typed, Precedence::Prefix));
    } else if (term.is(Convert)) {
      share = fmt::format("{}({})", type(term.operands[0].type), seed);
    } else if (term.is(Construct)) {
      const program::Field& field = nominalOf(program_, term.type.id).fields[i];
      if (field.noDerivative) continue;
      share += tangentField(term.type, field.id);
    }
    transpose(term.operands[i], share, adjoints);
  }
  if (const auto [root, path] = tangentPlace(term); root != 0)
    adjoints[root].emplace_back(path, seed);
}

std::string Printer::pullback(const Function& function) {
  const auto tangentName = [&](Id variable) { return "d" + nameOf(variable); };
  Lines seeds;
  Adjoints adjoints;
  for (const Statement& each : function.body) {
    if (each.expressions.empty()) continue;
    const Expression& value = each.expressions.back();
    if (each.is(StatementKind::AddAssign)) {
      const auto [root, path] = tangentPlace(each.expressions[0]);
      if (root != 0) transpose(value, tangentName(root) + path, adjoints);
      continue;
    }
    for (const Expression& term :
         value.is(ExpressionKind::Tuple) ? value.operands : std::vector{value}) {
      seeds.push_back(fmt::format("seed{}", seeds.size() + 1));
      transpose(term, seeds.back(), adjoints);
    }
  }
  Lines lines;
  Lines results;
  for (const Parameter& parameter : function.parameters) {
    if (!parameter.wrt) continue;
    const std::string name = tangentName(parameter.id);
    if (parameter.passing == Passing::Inout) {
      seeds.push_back(name);
      continue;
    }
    const auto& shares = adjoints[parameter.id];
    std::string result = shares.empty() ? ".zero" : shares[0].second;
    if (shares.size() > 1 || (shares.size() == 1 && !shares[0].first.empty())) {
      lines.push_back(fmt::format("var {} = {}.zero", name, tangent(parameter.type)));
      for (const auto& [path, share] : shares)
        lines.push_back(fmt::format("{}{} += {}", name, path, share));
      result = name;
    }
    const bool isNewValue = isSetter(function) && &parameter == &function.parameters.back();
    results.insert(isNewValue ? results.begin() : results.end(), result);
  }
  lines.push_back((lines.empty() ? "" : "return ") + tupled(results));
  return fmt::format("{{ {} in {} }}", joined(seeds), joined(lines, "; "));
}

std::string Printer::derivative(const Function& function, const std::string& head,
                                const std::string& where) {
  const Type& result = function.result;
  Lines takes;
  Lines gives;
  for (const Type& part : result.is(TypeKind::Tuple) ? result.parts : std::vector{result}) {
    takes.push_back(tangent(part));
  }
  for (const Parameter& parameter : function.parameters) {
    if (!parameter.wrt) continue;
    if (parameter.passing == Passing::Inout) {
      takes.push_back("inout " + tangent(parameter.type));
    } else {
      const bool isNewValue = isSetter(function) && &parameter == &function.parameters.back();
      gives.insert(isNewValue ? gives.begin() : gives.end(), tangent(parameter.type));
    }
  }
  const std::string signature = fmt::format("{}{} -> (value: {}, pullback: ({}) -> {}){}", head,
                                            parameterList(function, Form::Derivative), type(result),
                                            joined(takes), tupled(gives), where);
  const Statement original = forwarding(function);
  if (!isSetter(function)) {
    const std::string value = expression(original.expressions[0]);
    return braced(signature, {fmt::format("({}, {})", value, pullback(function))});
  }
  const std::string assignment = statement(original);
  return braced(signature, {assignment, fmt::format("return ((), {})", pullback(function))});
}

}  // namespace wrtcheck::program

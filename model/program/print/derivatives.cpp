#include <fmt/format.h>

#include <algorithm>

#include "model/program/build.h"
#include "model/program/print/printer.h"
#include "model/program/walk.h"

// Writes the pullback and the differential of a function whose body is a polynomial.
namespace wrtcheck::program {
namespace {

// The statement that calls it with its own parameters.
Statement forwarding(const Function& function) {
  Call call{function.id, {}};
  for (const Parameter& each : function.parameters) call.arguments.push_back(refTo(each));
  for (const Generic& each : function.generics) call.typeArguments.push_back(variableType(each.id));
  if (!isSetter(function) || !function.implements) return Evaluate{{function.result, call}};
  const Expression value = call.arguments.back();
  call.arguments.pop_back();
  call.function = *function.implements;
  return Update{UpdateOp::Assign, {value.type, call}, value};
}

}  // namespace

std::string Printer::originalName(const Function& function) const {
  const Function& named = isSetter(function) ? implementedBy(program_, function) : function;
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

std::optional<std::pair<VariableId, std::string>> Printer::tangentPlace(
    const Expression& place) const {
  if (const auto* name = place.as<VariableRef>()) return std::pair{name->variable, std::string()};
  if (!place.is(MemberAccess::Direct)) return std::nullopt;
  const auto& member = place.get<Member>();
  if (fieldOf(program_, member.base->type, member.field).noDerivative) return std::nullopt;
  auto found = tangentPlace(*member.base);
  if (found) found->second += tangentField(member.base->type, member.field);
  return found;
}

void Printer::transpose(const Expression& term, const std::string& seed, Adjoints& adjoints) {
  const std::vector<const Expression*> parts = operandsOf(term);
  for (std::size_t i = 0; i < parts.size() && !term.is<Member>(); ++i) {
    std::string share = seed;
    if (term.is(BinaryOp::Subtract) && i == 1) {
      share = "(-" + seed + ")";
    } else if (term.is(BinaryOp::Multiply)) {
      share =
          fmt::format("{} * {}", seed, expression(*parts[1 - i], Hint::Typed, Precedence::Prefix));
    } else if (term.is(UnaryOp::Convert)) {
      share = fmt::format("{}({})", type(parts[0]->type), seed);
    } else if (term.is<Construct>()) {
      const Field& field = nominalOf(program_, term.type.nominal()).fields[i];
      if (field.noDerivative) continue;
      share += tangentField(term.type, field.id);
    }
    transpose(*parts[i], share, adjoints);
  }
  if (const auto place = tangentPlace(term))
    adjoints[place->first].emplace_back(place->second, seed);
}

std::string Printer::pullback(const Function& function) {
  const auto tangentName = [&](VariableId variable) { return "d" + nameOf(variable); };
  Lines seeds;
  Adjoints adjoints;
  for (const Statement& each : function.body) {
    if (const auto* update = each.as<Update>()) {
      const auto place = tangentPlace(update->target);
      if (place) transpose(update->value, tangentName(place->first) + place->second, adjoints);
      continue;
    }
    for (const Expression* value : expressionsOf(each)) {
      for (const Expression* term :
           value->is<TupleLiteral>() ? operandsOf(*value) : std::vector{value}) {
        seeds.push_back(fmt::format("seed{}", seeds.size() + 1));
        transpose(*term, seeds.back(), adjoints);
      }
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

// Of a scalar term.
std::string Printer::differential(const Function& function, const Expression& term) {
  const std::vector<const Expression*> parts = operandsOf(term);
  const auto inner = [&](std::size_t i) { return differential(function, *parts[i]); };
  const auto factor = [&](std::size_t i) {
    return expression(*parts[i], Hint::Untyped, Precedence::Prefix);
  };
  if (term.is(BinaryOp::Multiply)) {
    if (parts[0]->is<Literal>()) return fmt::format("{} * {}", factor(0), inner(1));
    return fmt::format("({} * {} + {} * {})", inner(0), factor(1), factor(0), inner(1));
  }
  if (term.is<Binary>())
    return fmt::format("({} {} {})", inner(0), term.is(BinaryOp::Add) ? '+' : '-', inner(1));
  if (term.is(UnaryOp::Convert) && isScalar(parts[0]->type))
    return fmt::format("{}({})", type(term.type), inner(0));
  const auto place = tangentPlace(term);
  const bool varies =
      place && std::ranges::find(function.parameters, place->first, &Parameter::id)->wrt;
  return varies ? "d" + nameOf(place->first) + place->second : type(term.type) + ".zero";
}

std::string Printer::derivative(const Function& function, Mode mode, const std::string& head,
                                const std::string& where) {
  const Type& result = function.result;
  Lines takes;
  Lines gives;
  for (const Type& part : result.is(TypeKind::Tuple) ? result.parts() : std::vector{result}) {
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
  const std::string map =
      mode == Mode::Reverse ? fmt::format("pullback: ({}) -> {}", joined(takes), tupled(gives))
                            : fmt::format("differential: ({}) -> {}", joined(gives), tupled(takes));
  const std::string signature =
      fmt::format("{}{}{} -> (value: {}, {}){}", head, parameterList(function, Form::Derivative),
                  effect(function), type(result), map, where);
  const Statement original = forwarding(function);
  if (!isSetter(function)) {
    const std::string value = expression(original.get<Evaluate>().value);
    if (mode == Mode::Reverse)
      return braced(signature, {fmt::format("({}, {})", value, pullback(function))});
    Lines tangents;
    for (const Parameter& each : function.parameters) {
      if (each.wrt) tangents.push_back("d" + nameOf(each.id));
    }
    return braced(signature,
                  {fmt::format("({}, {{ {} in {} }})", value, joined(tangents),
                               differential(function, *expressionsOf(function.body.back())[0]))});
  }
  const std::string assignment = statement(original);
  return braced(signature, {assignment, fmt::format("return ((), {})", pullback(function))});
}

}  // namespace wrtcheck::program

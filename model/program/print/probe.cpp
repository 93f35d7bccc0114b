#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/program/leaves.h"
#include "model/program/print/printer.h"

namespace wrtcheck::program {
namespace {

const char* resultsOf(const Probe& probe) { return printsValue(probe) ? "(value, d)" : "d"; }

const char* operatorOf(const Probe& probe) {
  if (takesSeed(probe)) return printsValue(probe) ? "valueWithPullback" : "pullback";
  return printsValue(probe) ? "valueWithGradient" : "gradient";
}

std::string tangentOfInput(const Probe& probe, std::size_t input) {
  return probe.inputs.size() == 1 ? "d" : fmt::format("d.{}", input);
}

std::string spelled(Probe::Step step, const std::string& tangent) {
  constexpr auto forms = std::to_array<std::string_view>({"{0} += .zero", "{0} = .zero + {0}",
                                                          "{0} -= .zero", "{0} = .zero - {0}",
                                                          "{0} += {0}", "{0} = {0} - ({0} + {0})"});
  static_assert(forms.size() == static_cast<std::size_t>(Probe::Step::SubtractTwice) + 1);
  return fmt::format(fmt::runtime(forms.at(static_cast<std::size_t>(step))), tangent);
}

}  // namespace

// Declares the results.
Lines Printer::differentiation(const Lines& inputs, const std::string& function) {
  const Probe& probe = *program_.probe;
  Lines lines;
  std::string call =
      probe.op == Probe::Operator::Builtin
          ? fmt::format("Builtin.applyDerivative_vjp{}({}, {})",
                        inputs.size() > 1 ? fmt::format("_arity{}", inputs.size()) : "", function,
                        joined(inputs))
          : fmt::format("{}(at: {}, of: {})", operatorOf(probe), joined(inputs), function);
  if (!takesSeed(probe)) return {fmt::format("let {} = {}", resultsOf(probe), call)};
  const Type& result = probe.function.type.result();
  if (probe.op == Probe::Operator::Async) {
    Lines types;
    for (const Expression& input : probe.inputs) types.push_back(type(input.type));
    lines = {
        fmt::format("struct Whole {{ var function: @differentiable(reverse) {} }}", asyncType()),
        fmt::format("struct Parts {{ var original, jvp: () -> Void; var vjp: ({0}) async -> ({1}, "
                    "({1}) -> {2}) }}",
                    joined(types), type(result), tupled(types))};
    call = fmt::format("await unsafeBitCast(Whole(function: {}), to: Parts.self).vjp({})", function,
                       joined(inputs));
  }
  lines.push_back(fmt::format("let {} = {}", printsValue(probe) ? "(value, back)" : "back", call));
  const Cotangent seed = cotangentOf(program_, result);
  if (probe.twice) lines.push_back("_ = back(" + tangentOf(seed, 1) + ")");
  lines.push_back("let d = back(" + tangentOf(seed, probe.seed) + ")");
  if (probe.op == Probe::Operator::Differential) {
    Lines tangents;
    for (std::size_t i = 0; i < inputs.size(); ++i) tangents.push_back(tangentOfInput(probe, i));
    lines.push_back(fmt::format("let along = {} * differential(at: {}, of: {})({})", probe.seed,
                                joined(inputs), function, joined(tangents)));
  }
  return lines;
}

std::string Printer::asyncType() const {
  const Type& function = program_.probe->function.type;
  Lines parameters;
  for (const Type& each : function.parameters()) parameters.push_back(type(each));
  return fmt::format("({}) async -> {}", joined(parameters), type(function.result()));
}

std::string Printer::tangentOf(const Cotangent& seed, double factor) const {
  if (isScalar(seed.type)) return fmt::format("{}", seed.weight * factor);
  Lines parts;
  for (const Cotangent& part : seed.parts) parts.push_back(tangentOf(part, factor));
  if (!seed.type.is(TypeKind::Nominal)) {
    return fmt::format(fmt::runtime(seed.type.is(TypeKind::Array) ? "{}([{}])" : "{}({})"),
                       tangent(seed.type), joined(parts));
  }
  // The memberwise initializer of a tangent may be internal to the library.
  Lines lines{fmt::format("var t = {}.zero", tangent(seed.type))};
  for (std::size_t i = 0; i < parts.size(); ++i)
    lines.push_back(
        fmt::format("t{} = {}", tangentField(seed.type, seed.parts[i].field), parts[i]));
  return fmt::format("{{ () -> {} in {}; return t }}()", tangent(seed.type), joined(lines, "; "));
}

// The terms of the scalar product of the two, as a list of Doubles.
std::string Printer::weighted(const Cotangent& seed, const std::string& value) const {
  if (isScalar(seed.type)) return fmt::format("Double({}) * {}", value, seed.weight);
  Lines terms;
  for (const Cotangent& part : seed.parts) {
    terms.push_back(weighted(
        part, seed.type.is(TypeKind::Nominal)    ? value + "." + nameOf(part.field)
              : seed.type.is(TypeKind::Optional) ? value + "!"
                                                 : fmt::format("{}[{}]", value, terms.size())));
  }
  return joined(terms);
}

// What the probe prints. It adds to `lines` what has to come before.
Lines Printer::numbers(const Lines& inputs, Lines& lines) {
  const Probe& probe = *program_.probe;
  Lines wholes;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::string& whole = wholes.emplace_back(tangentOfInput(probe, i));
    if (!probe.steps.empty()) {
      lines.push_back(fmt::format("var t{} = {}", i, whole));
      whole = fmt::format("t{}", i);
      for (const Probe::Step step : probe.steps) lines.push_back(spelled(step, whole));
    }
    if (!probe.moves) continue;
    lines.push_back(fmt::format("var moved{0} = {1}; moved{0}.move(by: {2})", i, inputs[i], whole));
    whole = fmt::format("moved{}", i);
  }
  Lines numbers;
  if (printsValue(probe)) numbers.emplace_back("value");
  for (const Leaf& leaf : leavesOf(program_)) {
    std::string& text = numbers.emplace_back(wholes[leaf.input]);
    for (const auto& [whole, operand] : leaf.path) {
      if (whole->is<Construct>()) {
        const FieldId field = nominalOf(program_, whole->type.nominal()).fields[operand].id;
        text += probe.moves ? "." + nameOf(field) : tangentField(whole->type, field);
      } else if (whole->is<ArrayLiteral>() || whole->is(BinaryOp::Lanes)) {
        text += fmt::format("[{}]", operand);
      } else if (whole->is(UnaryOp::Splat)) {
        text += ".sum()";
      } else {
        text = fmt::format(fmt::runtime(probe.moves ? "{}!" : "({}.value ?? .zero)"), text);
      }
    }
  }
  if (probe.op == Probe::Operator::Differential) numbers.emplace_back("along");
  if (!usesMath(program_)) return numbers;
  lines.push_back(fmt::format(
      "func coarse<T: BinaryFloatingPoint>(_ x: T) -> T {{ (x * {0}).rounded() / {0} }}",
      1 / resolution));
  for (std::string& each : numbers) each = fmt::format("coarse({})", each);
  return numbers;
}

std::string Printer::driver() {
  const Probe& probe = *program_.probe;
  std::vector<Type> variables;
  Lines inputs;
  Lines parameters;
  Lines tangents;
  for (const Generic& generic : probe.driver) {
    const std::string& name = names_[generic.id] = fmt::format("T{}", inputs.size() + 1);
    variables.push_back(variableType(generic.id));
    inputs.push_back(fmt::format("x{}", inputs.size() + 1));
    parameters.push_back(fmt::format("_ {}: {}", inputs.back(), name));
    tangents.push_back(name + ".TangentVector");
  }
  const std::string value = type(probe.function.type.result());
  const Type function = functionType(variables, probe.function.type.result());
  const Clauses clauses = clausesOf(probe.driver, {});
  Lines lines = differentiation(inputs, "function");
  lines.push_back(fmt::format("return {}", resultsOf(probe)));
  return braced(
      fmt::format("{}func {}<{}>({}, _ function: {}) -> {}{}{}", access(), tagged("drive"),
                  joined(clauses.parameters), joined(parameters), type(function),
                  printsValue(probe) ? tupled({value, tupled(tangents)}) : tupled(tangents),
                  clauses.declaration.empty() ? "" : " where ", joined(clauses.declaration)),
      lines);
}

std::string Printer::probe() {
  const Probe& probe = *program_.probe;
  Lines inputs;
  for (const Expression& input : probe.inputs) inputs.push_back(expression(input, Hint::Untyped));
  // The operators are generic, so Swift would take the types of the function for theirs.
  const bool direct = probe.function.is<Closure>() ||
                      (probe.function.is<Reference>() && !narrows(program_, probe.function));
  const bool typed = probe.op == Probe::Operator::Async ||
                     (direct && (probe.op != Probe::Operator::Builtin || !probe.driver.empty()));
  const std::string function = expression(probe.function, typed ? Hint::Typed : Hint::Untyped);
  Lines lines = probe.driver.empty()
                    ? differentiation(inputs, function)
                    : Lines{fmt::format("let {} = {}({}, {})", resultsOf(probe), tagged("drive"),
                                        joined(inputs), function)};
  const Lines printed = numbers(inputs, lines);
  for (const Function& each : program_.functions) {
    if (probe.checksSymbols && hasPlainSymbol(each))
      lines.push_back(
          fmt::format("guard #_hasSymbol({}) else {{ fatalError() }}", nameOf(each.id)));
  }
  constexpr std::string_view start = "let d = ";
  if (lines.size() == 1 && printed == Lines{"d"})
    return "print(" + lines[0].substr(start.size()) + ")";
  lines.push_back("print(" + joined(printed) + ")");
  return braced("do", lines);
}

std::string Printer::differences() {
  const Probe& probe = *program_.probe;
  const bool async = probe.op == Probe::Operator::Async;
  const Type& result = probe.function.type.result();
  Lines lines{fmt::format("let function: {} = {}", async ? asyncType() : type(probe.function.type),
                          expression(probe.function))};
  if (!isScalar(result)) {
    lines.push_back(braced(fmt::format("func weighted(_ r: {}) -> Double", type(result)),
                           {fmt::format("([{}] as [Double]).reduce(0, +)",
                                        weighted(cotangentOf(program_, result), "r"))}));
  }
  const auto call = [&] {
    Lines inputs;
    for (const Expression& input : probe.inputs) inputs.push_back(expression(input));
    const std::string value = fmt::format("{}function({})", async ? "await " : "", joined(inputs));
    return fmt::format("{}.rewound({})", tagged("Tape"),
                       isScalar(result) ? value : "weighted(" + value + ")");
  };
  lines.push_back("_ = " + call());
  for (const Leaf& leaf : leavesOf(program_)) {
    Lines values;
    for (const double step : {differenceStep, -differenceStep}) {
      shift_ = {leaf.literal, step};
      values.push_back(call());
    }
    lines.push_back("print(" + joined(values) + ")");
  }
  return braced("do", lines);
}

}  // namespace wrtcheck::program

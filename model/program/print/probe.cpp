#include <fmt/format.h>

#include <algorithm>

#include "model/program/leaves.h"
#include "model/program/print/printer.h"

namespace wrtcheck::program {
namespace {

const char* resultsOf(const Probe& probe) { return printsValue(probe) ? "(value, d)" : "d"; }

const char* operatorOf(const Probe& probe) {
  if (takesSeed(probe)) return printsValue(probe) ? "valueWithPullback" : "pullback";
  return printsValue(probe) ? "valueWithGradient" : "gradient";
}

}  // namespace

// Declares the results.
Lines Printer::differentiation(const Lines& inputs, const std::string& function) {
  const Probe& probe = *program_.probe;
  const std::string call =
      probe.op == Probe::Operator::Builtin
          ? fmt::format("Builtin.applyDerivative_vjp{}({}, {})",
                        inputs.size() > 1 ? fmt::format("_arity{}", inputs.size()) : "", function,
                        joined(inputs))
          : fmt::format("{}(at: {}, of: {})", operatorOf(probe), joined(inputs), function);
  if (!takesSeed(probe)) return {fmt::format("let {} = {}", resultsOf(probe), call)};
  Lines lines{fmt::format("let {} = {}", printsValue(probe) ? "(value, back)" : "back", call)};
  if (probe.twice) lines.emplace_back("_ = back(1)");
  lines.push_back(fmt::format("let d = back({})", probe.seed));
  return lines;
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
  const bool typed = direct && (probe.op != Probe::Operator::Builtin || !probe.driver.empty());
  const std::string function = expression(probe.function, typed ? Hint::Typed : Hint::Untyped);
  Lines lines = probe.driver.empty()
                    ? differentiation(inputs, function)
                    : Lines{fmt::format("let {} = {}({}, {})", resultsOf(probe), tagged("drive"),
                                        joined(inputs), function)};
  Lines numbers;
  if (printsValue(probe)) numbers.emplace_back("value");
  for (const Leaf& leaf : leavesOf(program_)) {
    std::string text = inputs.size() == 1 ? "d" : fmt::format("d.{}", leaf.input);
    for (const auto& [whole, operand] : leaf.path) {
      if (whole->is<Construct>()) {
        text += tangentField(whole->type,
                             nominalOf(program_, whole->type.nominal()).fields[operand].id);
      } else if (whole->is<ArrayLiteral>() || whole->is(BinaryOp::Lanes)) {
        text += fmt::format("[{}]", operand);
      } else if (whole->is(UnaryOp::Splat)) {
        text += ".sum()";
      } else {
        text = fmt::format("({}.value ?? .zero)", text);
      }
    }
    numbers.push_back(text);
  }
  constexpr std::string_view start = "let d = ";
  if (lines.size() == 1 && numbers == Lines{"d"})
    return "print(" + lines[0].substr(start.size()) + ")";
  lines.push_back("print(" + joined(numbers) + ")");
  return braced("do", lines);
}

std::string Printer::differences() {
  const Probe& probe = *program_.probe;
  Lines lines{
      fmt::format("let function: {} = {}", type(probe.function.type), expression(probe.function))};
  const auto call = [&] {
    Lines inputs;
    for (const Expression& input : probe.inputs) inputs.push_back(expression(input));
    return fmt::format("{}.rewound(function({}))", tagged("Tape"), joined(inputs));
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

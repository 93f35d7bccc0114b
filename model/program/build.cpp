#include "model/program/build.h"

#include <algorithm>
#include <utility>

#include "model/program/types.h"
#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

void normalizeCopiesIn(const Function& function, Expression& node) {
  const auto mustCopy = [&](const Expression& read) {
    return std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
      return needsCopy(parameter.passing) && read.is(parameter.id);
    });
  };
  while (node.is(UnaryOp::Copy)) node = std::move(*node.get<Unary>().operand);
  if (mustCopy(node)) {
    node = unaryOf(UnaryOp::Copy, node.type, node);
    return;
  }
  for (Expression* operand : operandsOf(node)) normalizeCopiesIn(function, *operand);
}

}  // namespace

Expression literalOf(Type type, double number) { return {std::move(type), Literal{number}}; }

Expression refTo(const Variable& variable) { return {variable.type, VariableRef{variable.id}}; }

Expression refTo(const Parameter& parameter) { return {parameter.type, VariableRef{parameter.id}}; }

Expression unaryOf(UnaryOp op, Type type, Expression operand) {
  return {std::move(type), Unary{op, std::move(operand)}};
}

Expression binaryOf(BinaryOp op, Type type, Expression left, Expression right) {
  return {std::move(type), Binary{op, std::move(left), std::move(right)}};
}

Expression tupleLiteralOf(std::vector<Expression> elements) {
  std::vector<Type> types;
  types.reserve(elements.size());
  for (const Expression& element : elements) types.push_back(element.type);
  return {tupleOf(std::move(types)), TupleLiteral{std::move(elements)}};
}

Statement letOf(Variable variable, Expression value) {
  return Binding{Binding::Keyword::Let, {std::move(variable)}, std::move(value)};
}

Statement varOf(Variable variable, Expression value) {
  return Binding{Binding::Keyword::Var, {std::move(variable)}, std::move(value)};
}

bool isTry(const Expression& expression) {
  return expression.is(UnaryOp::Try) || expression.is(UnaryOp::ForcedTry) ||
         expression.is(UnaryOp::OptionalTry);
}

void normalizeCopies(Function& function) {
  walkStatements(function.body, [&](Statement& statement) {
    for (Expression* each : expressionsOf(statement)) normalizeCopiesIn(function, *each);
  });
}

void normalizeCopies(Program& program) {
  for (Function& function : program.functions) normalizeCopies(function);
}

FreshIds::FreshIds(const Program& program) {
  const auto note = [&](auto id) { last_ = std::max(last_, static_cast<std::uint32_t>(id)); };
  for (const Nominal& nominal : program.nominals) {
    note(nominal.id);
    if (nominal.generic) note(*nominal.generic);
    for (const Field& field : nominal.fields) note(field.id);
  }
  for (const Function& function : program.functions) {
    note(function.id);
    for (const Generic& generic : function.generics) note(generic.id);
    for (const Parameter& parameter : function.parameters) note(parameter.id);
    walkStatements(function.body, [&](const Statement& statement) {
      for (const Variable* variable : variablesOf(statement)) note(variable->id);
    });
  }
  if (!program.probe) return;
  for (const Generic& generic : program.probe->driver) note(generic.id);
}

}  // namespace wrtcheck::program

#pragma once

#include "model/program/tree.h"

// Traversals, for trees that are const and for those that are not. A parent comes before its parts,
// and may be replaced when it is visited.
namespace wrtcheck::program {

template <class Node, class Visit>
void walk(Node& expression, const Visit& visit) {
  visit(expression);
  for (auto& operand : expression.operands) walk(operand, visit);
}

template <class Statements, class Visit>
void walkBlocks(Statements& block, const Visit& visit) {
  visit(block);
  for (auto& statement : block) {
    for (auto& inner : statement.blocks) walkBlocks(inner, visit);
  }
}

template <class Statements, class Visit>
void walkStatements(Statements& block, const Visit& visit) {
  walkBlocks(block, [&](auto& each) {
    for (auto& statement : each) visit(statement);
  });
}

// Nested functions have bodies of their own, and are not entered.
template <class Statements, class Visit>
void walkExpressions(Statements& block, const Visit& visit) {
  walkStatements(block, [&](auto& statement) {
    for (auto& expression : statement.expressions) walk(expression, visit);
  });
}

template <class Code, class Visit>
void walkFunction(Code& function, const Visit& visit) {
  for (auto& parameter : function.parameters) {
    if (parameter.fallback) walk(*parameter.fallback, visit);
  }
  walkExpressions(function.body, visit);
}

template <class Whole, class Visit>
void walkProbe(Whole& program, const Visit& visit) {
  if (!program.probe) return;
  walk(program.probe->function, visit);
  for (auto& input : program.probe->inputs) walk(input, visit);
}

template <class Whole, class Visit>
void walkProgram(Whole& program, const Visit& visit) {
  for (auto& function : program.functions) walkFunction(function, visit);
  walkProbe(program, visit);
}

// Each type that is written in a function, as a whole.
template <class Code, class Visit>
void walkTypes(Code& function, const Visit& visit) {
  visit(function.host);
  visit(function.result);
  for (auto& generic : function.generics) visit(generic.pinned);
  for (auto& parameter : function.parameters) visit(parameter.type);
  walkStatements(function.body, [&](auto& statement) {
    for (auto& variable : statement.variables) visit(variable.type);
  });
  walkFunction(function, [&](auto& expression) {
    visit(expression.type);
    for (auto& argument : expression.typeArguments) visit(argument);
  });
}

}  // namespace wrtcheck::program

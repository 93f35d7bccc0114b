#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/program/tree.h"

// Traversals, for trees that are const and for those that are not. A parent comes before its parts,
// and may be replaced when it is visited.
namespace wrtcheck::program {

// The direct parts of a node, in the order in which they are written.
[[nodiscard]] std::vector<Expression*> operandsOf(Expression& expression);
[[nodiscard]] std::vector<const Expression*> operandsOf(const Expression& expression);
[[nodiscard]] std::vector<Expression*> expressionsOf(Statement& statement);
[[nodiscard]] std::vector<const Expression*> expressionsOf(const Statement& statement);
[[nodiscard]] std::vector<Block*> blocksOf(Statement& statement);
[[nodiscard]] std::vector<const Block*> blocksOf(const Statement& statement);
// Those that it declares.
[[nodiscard]] std::vector<Variable*> variablesOf(Statement& statement);
[[nodiscard]] std::vector<const Variable*> variablesOf(const Statement& statement);
// Empty, unless it is a Call or a Reference.
[[nodiscard]] std::span<Type> typeArgumentsOf(Expression& expression);
[[nodiscard]] std::span<const Type> typeArgumentsOf(const Expression& expression);
// Of a Call, a Reference or a Closure.
[[nodiscard]] std::optional<FunctionId> functionNamedBy(const Expression& expression);
// What a place is a part of: the `x` of `x.p`, `x.0`, `x[i]` or `x!`, or a call's first argument.
// Null for anything else.
[[nodiscard]] Expression* ownerOf(Expression& place);
[[nodiscard]] const Expression* ownerOf(const Expression& place);

template <class Node, class Visit>
void walk(Node& expression, const Visit& visit) {
  visit(expression);
  for (auto* operand : operandsOf(expression)) walk(*operand, visit);
}

template <class Statements, class Visit>
void walkBlocks(Statements& block, const Visit& visit) {
  visit(block);
  for (auto& statement : block) {
    for (auto* inner : blocksOf(statement)) walkBlocks(*inner, visit);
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
    for (auto* expression : expressionsOf(statement)) walk(*expression, visit);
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
    for (auto* variable : variablesOf(statement)) visit(variable->type);
  });
  walkFunction(function, [&](auto& expression) {
    visit(expression.type);
    for (auto& argument : typeArgumentsOf(expression)) visit(argument);
  });
}

}  // namespace wrtcheck::program

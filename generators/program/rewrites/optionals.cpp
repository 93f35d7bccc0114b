// Rewrites that wrap or unwrap an optional in generic code, where it is kept in memory.
#include "generators/program/rewrites/bindings.h"
#include "generators/program/rewrites/topics.h"
#include "generators/program/rewrites/words.h"

namespace wrtcheck::generators::rewrites {
namespace {

// A call of a new function that applies `op` to a `T` or, to unwrap it, to a `T?`.
Expression applyGenerically(Editor& editor, const Cursor& at, UnaryOp op, const Expression& value) {
  const bool unwraps = op == UnaryOp::Unwrap;
  const Type& wrapped = unwraps ? value.type.inner() : value.type;
  const bool late = !at.context().conforms(wrapped, Context::Within::Body);
  const Generic generic{.id = editor.fresh<GenericId>(),
                        .bound = late ? Generic::Bound::Attribute : Generic::Bound::Declaration};
  const Type variable = variableType(generic.id);
  const Parameter parameter{editor.fresh<VariableId>(), unwraps ? optionalOf(variable) : variable,
                            Passing::Value, true};
  const Type result = unwraps ? variable : optionalOf(variable);
  const auto id = editor.fresh<FunctionId>();
  editor.add({.id = id,
              .generics = {generic},
              .parameters = {parameter},
              .result = result,
              .attribute = late || at.isInlinable(),
              .placement = at.isInClient() ? Placement::Client : Placement::Default,
              .body = {Return{unaryOf(op, result, refTo(parameter))}}});
  return {unwraps ? wrapped : optionalOf(wrapped), Call{id, {value}, {wrapped}}};
}

void operateGenerically(Editor& editor, const Cursor& at) {
  require(isValue(at), "it is a value");
  const Unary operation = at.get<Unary>();
  at.get<Expression>() = applyGenerically(editor, at, operation.op, *operation.operand);
}

// if let _ = withoutDerivative(at: x) { let y = unwrap(x); ... }
void unwrapGenerically(Editor& editor, const Cursor& at) {
  if (at.is<Expression>()) return operateGenerically(editor, at);
  const Cursor& subject = *at.children[0];
  if (!subject.is<VariableRef>()) bindBefore(editor, subject);
  auto& optional = subject.get<Expression>();
  Variable& payload = *variablesOf(at.get<Statement>()).front();
  const Statement binding = letOf(payload, applyGenerically(editor, at, UnaryOp::Unwrap, optional));
  payload.id = editor.fresh<VariableId>();
  optional = unaryOf(UnaryOp::WithoutDerivative, optional.type, optional);
  if (at.is<Guard>()) return editor.insertAfter(at, binding);
  Block& block = *blocksOf(at.get<Statement>()).front();
  block.insert(block.begin(), binding);
}

// What an optional is unwrapped to, or what a loop takes from an array.
void addPayloadFacts(const Cursor& at, Facts& facts) {
  if (!facts.contains("unwrap") && !at.is(LoopForm::ForEach)) return;
  for (const std::string_view word :
       typeWords(at, at.children[0]->get<Expression>().type.inner())) {
    facts.insert("payload:" + std::string(word));
  }
}

}  // namespace

Topic optionalsTopic() {
  return {{
              {"wrap-in-generic-function",
               "Wrap the value in a generic function of its own",
               {"wrap", "type:differentiable"},
               operateGenerically},
              {"unwrap-in-generic-function",
               "Unwrap the optional in a generic function of its own",
               {"unwrap", "!optional-chain", "payload:differentiable"},
               unwrapGenerically},
          },
          addPayloadFacts};
}

}  // namespace wrtcheck::generators::rewrites

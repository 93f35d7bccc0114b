// Rewrites of tuples in which only some elements have a derivative.
#include <algorithm>

#include "generators/program/rewrites/bindings.h"
#include "generators/program/rewrites/topics.h"
#include "generators/program/rewrites/words.h"

namespace wrtcheck::generators::rewrites {
namespace {

// As Context::carries(), but with the same answer in a generic function as at its calls.
bool hasTangent(const Program& program, const Type& type) {
  if (type.is(TypeKind::Tuple)) {
    return std::ranges::any_of(type.parts(),
                               [&](const Type& part) { return hasTangent(program, part); });
  }
  return !isFunction(type) && (!isConcrete(type) || Context{program, {}}.carries(type));
}

// For each element of a tuple, whether it has a tangent.
std::vector<bool> shapeOf(const Program& program, const Type& type) {
  std::vector<bool> shape;
  if (!type.is(TypeKind::Tuple)) return shape;
  for (const Type& part : type.parts()) shape.push_back(hasTangent(program, part));
  return shape;
}

// All tuples of that shape, since a generic function sees the same tuple with another type.
void padTuple(Editor& editor, const Cursor& at) {
  Program& program = editor.program;
  const std::vector<bool> shape = shapeOf(program, at.get<Expression>().type);
  const auto fits = [&](const Type& type) { return shapeOf(program, type) == shape; };
  for (Function& function : program.functions) {
    walkStatements(function.body, [&](Statement& statement) {
      auto* binding = statement.as<Binding>();
      if (binding == nullptr || binding->variables.size() == 1) return;
      if (fits(binding->value.type)) {
        binding->variables.push_back(editor.freshVariable(TypeKind::Float));
      }
    });
  }
  walkProgram(program, [&](Expression& each) {
    if (each.is<TupleLiteral>() && fits(each.type)) {
      each.get<TupleLiteral>().elements.push_back(literalOf(TypeKind::Float, 0));
    }
  });
  rewriteTypes(program, [&](Type& type) {
    if (!fits(type)) return;
    std::vector<Type> parts = type.parts();
    parts.emplace_back(TypeKind::Float);
    type = tupleOf(std::move(parts));
  });
}

// It may read `value` several times.
Expression detached(const Context& context, const Expression& value) {
  if (!context.carries(value.type)) return unaryOf(UnaryOp::WithoutDerivative, value.type, value);
  if (!value.type.is(TypeKind::Tuple)) return value;
  std::vector<Expression> elements;
  for (const Type& part : value.type.parts()) {
    elements.push_back(detached(context, {part, Element{value, elements.size()}}));
  }
  return tupleLiteralOf(std::move(elements));
}

bool isStoredPart(const Cursor& at) {
  return at.is<VariableRef>() || (at.is<Element>() && isStoredPart(*at.children[0]));
}

// (t.0, withoutDerivative(at: t.1))
void detachPlainElements(Editor& editor, const Cursor& at) {
  require(isValue(at), "it is a value");
  auto& node = at.get<Expression>();
  if (isStoredPart(at)) {
    node = detached(at.context(), node);
    return;
  }
  prepareToBind(editor, at);
  Binding binding{.value = node};
  std::vector<Expression> elements;
  for (const Type& part : node.type.parts()) {
    const Variable& variable = binding.variables.emplace_back(editor.freshVariable(part));
    elements.push_back(detached(at.context(), refTo(variable)));
  }
  editor.insertBefore(at, binding);
  node = tupleLiteralOf(std::move(elements));
}

void addTupleFacts(const Cursor& at, Facts& facts) {
  const auto* node = at.as<Expression>();
  if (node == nullptr || !node->type.is(TypeKind::Tuple)) return;
  const Cursor& user = *at.parent;
  if (user.is<Element>() || (user.is<Binding>() && user.declares.size() > 1)) {
    facts.insert("taken-apart");
  }
  // The tangent of such a tuple is that of the element, and no tuple around it.
  const std::vector<bool> shape = shapeOf(*at.program, node->type);
  if (std::ranges::count(shape, true) != 1) return;
  facts.insert("sole-tangent");
  const auto sole = static_cast<std::size_t>(std::ranges::find(shape, true) - shape.begin());
  for (const std::string_view word : typeWords(at, node->type.parts()[sole])) {
    facts.insert("sole-tangent:" + std::string(word));
  }
}

}  // namespace

Topic tuplesTopic() {
  return {{
              {"pad-tuple",
               "Give the tuple a second differentiable element",
               {"sole-tangent"},
               padTuple},
              {"detach-plain-elements",
               "Take the tuple apart, and pass what is not differentiable through "
               "'withoutDerivative(at:)'",
               {"expression", "type:mixed-tuple", "!tuple-literal", "!taken-apart"},
               detachPlainElements},
          },
          addTupleFacts};
}

}  // namespace wrtcheck::generators::rewrites

#include "generators/program/edits/shrinker.h"

#include <bit>

#include "model/program/print/print.h"
#include "model/program/validity.h"

namespace wrtcheck::generators {
namespace edits {
namespace {

std::string textOf(const Program& program) {
  const Text text = print(program);
  return text.library + text.client + text.probe;
}

// A feature counts for more than the text that it takes to do without it.
std::size_t measure(const std::string& text, const Features& features) {
  constexpr std::size_t perFeature = 40;
  // Where either would do, every reduction should end with the same one.
  const std::size_t bias = features.has(Feature::Closure) ? perFeature : 0;
  return text.size() + perFeature * features.size() + bias;
}

}  // namespace

void Key::add(std::uint64_t number) {
  value_ = (value_ ^ number ^ (value_ >> 29U)) * 0x9e3779b97f4a7c15 + 1;
}

void Key::add(std::string_view name) { add(std::hash<std::string_view>()(name)); }

void Key::add(const Type& type) {
  add(type.kind());
  if (type.is(TypeKind::Nominal)) add(type.nominal());
  if (type.is(TypeKind::Variable)) add(type.generic());
  for (const Type& part : type.parts()) add(part);
}

void Key::add(const Expression& expression) {
  add(expression.node.index());
  add(expression.type);
  match(
      expression, [&](const Literal& node) { add(std::bit_cast<std::uint64_t>(node.number)); },
      [&](const VariableRef& node) { add(node.variable); },
      [&](const Unary& node) { add(node.op); }, [&](const Binary& node) { add(node.op); },
      [&](const Element& node) { add(node.position); },
      [&](const Lane& node) { add(node.position); }, [&](const Member& node) { add(node.field); },
      [&](const Math& node) { add(node.function); }, [](const auto&) {});
  if (const auto function = functionNamedBy(expression)) add(*function);
  for (const Expression* operand : operandsOf(expression)) add(*operand);
}

void Key::add(const Statement& statement) {
  add(statement.node.index());
  match(
      statement, [&](const Update& node) { add(node.op); },
      [&](const Jump& node) { add(node.kind); },
      [&](const LocalFunction& node) { add(node.function); }, [](const auto&) {});
  for (const Variable* variable : variablesOf(statement)) add(variable->id);
  for (const Expression* each : expressionsOf(statement)) add(*each);
}

Shrinker::Shrinker(const Program& program, const std::set<EditKey>& leftOut)
    : original(program), leftOut_(leftOut), size_(sizeOf(program)) {}

void Shrinker::offer(std::string_view name, Key subject,
                     const std::function<void(Program&)>& change) {
  const EditKey key = Key(name, subject).value();
  if (leftOut_.contains(key)) return;
  Program result = original;
  Features features;
  try {
    change(result);
    removeUnused(result);
    normalizeCopies(result);
    features = validate(result);
  } catch (const Invalid&) {
    return;
  }
  const std::string text = textOf(result);
  const std::size_t size = measure(text, features);
  if (size >= size_) return;
  const Settings settings = result.settings;
  found_.try_emplace({size, text, settings}, Shrink<Program>{name, key, std::move(result)});
}

std::vector<Shrink<Program>> Shrinker::results() && {
  std::vector<Shrink<Program>> ordered;
  ordered.reserve(found_.size());
  for (auto& entry : found_) ordered.push_back(std::move(entry.second));
  return ordered;
}

}  // namespace edits

std::size_t sizeOf(const program::Program& program) {
  return edits::measure(edits::textOf(program), validate(program));
}

std::vector<Shrink<program::Program>> shrinksOf(const program::Program& program,
                                                const std::set<EditKey>& leftOut) {
  edits::Shrinker shrinker(program, leftOut);
  for (const auto pass : {edits::shrinkProbe, edits::shrinkFunctions, edits::shrinkTypes,
                          edits::shrinkStatements, edits::shrinkExpressions}) {
    pass(shrinker);
  }
  return std::move(shrinker).results();
}

}  // namespace wrtcheck::generators

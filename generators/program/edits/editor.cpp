#include "generators/program/edits/editor.h"

#include <algorithm>

#include "model/program/print/print.h"
#include "model/program/validity.h"

namespace wrtcheck::generators {
namespace edits {
namespace {

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  return (hash ^ value ^ (hash >> 29U)) * 0x9e3779b97f4a7c15 + 1;
}

std::string textOf(const Program& program) {
  const Text text = print(program);
  return text.library + text.client + text.probe;
}

// A feature counts for more than the text that it takes to do without it.
std::size_t costOf(const std::string& text, const Features& features) {
  constexpr std::size_t perFeature = 40;
  // Where either would do, every reduction should end with the same one.
  const std::size_t bias = features.has(Feature::Closure) ? perFeature : 0;
  return text.size() + perFeature * features.size() + bias;
}

}  // namespace

std::uint64_t hashOf(const Type& type) {
  std::uint64_t hash = mixed(static_cast<std::uint64_t>(type.kind), type.id);
  for (const Type& part : type.parts) hash = mixed(hash, hashOf(part));
  return hash;
}

std::uint64_t hashOf(const Expression& expression) {
  std::uint64_t hash = mixed(static_cast<std::uint64_t>(expression.kind), expression.id);
  hash = mixed(mixed(hash, hashOf(expression.type)), std::hash<double>()(expression.number));
  for (const Expression& operand : expression.operands) hash = mixed(hash, hashOf(operand));
  return hash;
}

std::uint64_t hashOf(const Statement& statement) {
  std::uint64_t hash = mixed(static_cast<std::uint64_t>(statement.kind), statement.function);
  for (const Variable& variable : statement.variables) hash = mixed(hash, variable.id);
  for (const Expression& each : statement.expressions) hash = mixed(hash, hashOf(each));
  return hash;
}

Editor::Editor(const Program& program, const std::set<EditKey>& leftOut)
    : original(program), leftOut_(leftOut), cost_(costOf(textOf(program), validate(program))) {}

void Editor::offer(std::string_view name, std::uint64_t subject, std::uint64_t detail,
                   const std::function<void(Program&)>& change) {
  const EditKey key = mixed(mixed(std::hash<std::string_view>()(name), subject), detail);
  if (leftOut_.contains(key)) return;
  Shrunk result{original, {}, key};
  try {
    change(result.program);
    tidy(result.program);
    result.features = validate(result.program);
  } catch (const Invalid&) {
    return;
  } catch (const std::out_of_range&) {
    return;
  }
  const std::string text = textOf(result.program);
  const std::size_t cost = costOf(text, result.features);
  if (cost < cost_) found_.try_emplace({cost, text}, std::move(result));
}

std::vector<Shrunk> Editor::results() && {
  std::vector<Shrunk> ordered;
  ordered.reserve(found_.size());
  for (auto& entry : found_) ordered.push_back(std::move(entry.second));
  return ordered;
}

}  // namespace edits

std::vector<Shrunk> shrinkProgram(const program::Program& program,
                                  const std::set<EditKey>& leftOut) {
  edits::Editor editor(program, leftOut);
  for (const auto pass : {edits::editProbe, edits::editFunctions, edits::editTypes,
                          edits::editStatements, edits::editExpressions}) {
    pass(editor);
  }
  return std::move(editor).results();
}

}  // namespace wrtcheck::generators

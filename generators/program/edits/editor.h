#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>

#include "generators/program/edits/shrink.h"
#include "model/program/types.h"
#include "model/program/walk.h"

namespace wrtcheck::generators::edits {

using namespace program;

// Collects the results of edits. An edit may be careless: what is left unused is removed after it,
// and what is not valid or not simpler is dropped.
class Editor {
 public:
  Editor(const Program& original, const std::set<EditKey>& leftOut);

  const Program& original;

  // `change` gets a copy, and may throw Invalid. `subject` and `detail` tell it from the other
  // edits of that `name`.
  void offer(std::string_view name, std::uint64_t subject, std::uint64_t detail,
             const std::function<void(Program&)>& change);
  [[nodiscard]] std::vector<Shrunk> results() &&;

 private:
  const std::set<EditKey>& leftOut_;
  std::size_t cost_;
  std::map<std::pair<std::size_t, std::string>, Shrunk> found_;  // By cost and text.
};

// The passes.
void editExpressions(Editor& editor);
void editStatements(Editor& editor);
void editFunctions(Editor& editor);
void editTypes(Editor& editor);
void editProbe(Editor& editor);

[[nodiscard]] std::uint64_t hashOf(const Type& type);
[[nodiscard]] std::uint64_t hashOf(const Expression& expression);
[[nodiscard]] std::uint64_t hashOf(const Statement& statement);

// Removes what neither the probe nor the root needs.
void tidy(Program& program);

[[nodiscard]] Function& functionIn(Program& program, Id id);
[[nodiscard]] Id unusedId(const Program& program);
// Throws Invalid for a type that has no literal.
[[nodiscard]] Expression simplestValue(const Program& program, const Type& type);
[[nodiscard]] bool refersToFunction(const Expression& expression);
// A function with the witnesses, overrides and setter that have to keep its signature.
[[nodiscard]] std::set<Id> familyOf(const Program& program, Id function);

void replaceVariable(Block& block, Id variable, const Expression& value);
void replaceVariable(Program& program, Id variable, const Expression& value);
// Visits every type and each of its parts, parts first.
void rewriteTypes(Program& program, const std::function<void(Type&)>& rewrite);
// In the whole family, and at its calls.
void dropParameter(Program& program, Id function, std::size_t position);
// The body of what a call or an application runs, with its arguments and types filled in.
[[nodiscard]] Block inlined(const Program& program, const Expression& call);

}  // namespace wrtcheck::generators::edits

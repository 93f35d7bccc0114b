#pragma once

#include <functional>
#include <set>

#include "model/program/build.h"
#include "model/program/types.h"
#include "model/program/walk.h"

// Changes that shrinks and rewrites are made of. Each throws Invalid where it cannot be made, and
// may leave a program that is not valid.
namespace wrtcheck::generators::edits {

using namespace program;

template <class Items>
void eraseAt(Items& items, std::size_t position) {
  require(position < items.size(), "it has that part");
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(position));
}

[[nodiscard]] Function& functionIn(Program& program, FunctionId id);
[[nodiscard]] Nominal& nominalIn(Program& program, NominalId id);
// A function with the witnesses, overrides and setter that have to keep its signature.
[[nodiscard]] std::set<FunctionId> familyOf(const Program& program, FunctionId function);
[[nodiscard]] Expression simplestValue(const Program& program, const Type& type);
// What an update other than a swap leaves in its target.
[[nodiscard]] Expression assignedBy(const Update& update);

void replaceVariable(Expression& expression, VariableId variable, const Expression& value);
void replaceVariable(Block& block, VariableId variable, const Expression& value);
void replaceVariable(Program& program, VariableId variable, const Expression& value);
// Visits every type and each of its parts, parts first.
void rewriteTypes(Program& program, const std::function<void(Type&)>& rewrite);
// In the whole family, and at its calls.
void dropParameter(Program& program, FunctionId function, std::size_t position);
// The body of what a call or an application runs, with its arguments and types filled in.
[[nodiscard]] Block inlined(const Program& program, const Expression& call);

// Removes what neither the probe nor the root needs.
void removeUnused(Program& program);

}  // namespace wrtcheck::generators::edits

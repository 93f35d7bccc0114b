#include "generators/program/rewrites/cursor.h"

#include <algorithm>

namespace wrtcheck::generators::rewrites {

std::vector<Cursor*> Cursor::operands() const {
  std::vector<Cursor*> found = children;
  std::erase_if(found, [](const Cursor* child) { return !child->is<Expression>(); });
  return found;
}

Declared* Cursor::root() const {
  if (variable != nullptr || !is<Expression>()) return variable;
  if (is<Call>() && !isGetter(callee->get<Function>())) return nullptr;
  const bool isPart = is(UnaryOp::Copy) || ownerOf(get<Expression>()) != nullptr;
  return isPart ? children.front()->root() : nullptr;
}

bool Cursor::isInClient() const {
  if (outermost != nullptr) return outermost->get<Function>().placement == Placement::Client;
  return is<Probe>() || (parent != nullptr && parent->isInClient());
}

bool Cursor::isInlinable() const {
  if (!isExported(*program) || outermost == nullptr) return false;
  for (const Cursor* each = this; each != nullptr; each = each->parent) {
    if (each->slot == Slot::Default) return true;
  }
  return isSerialized(outermost->get<Function>());
}

std::vector<Declared*> freeVariables(const Cursor& at) {
  std::vector<Declared*> found;
  const auto add = [&](Declared* variable) {
    if (!at.holds(*variable->place) && std::ranges::count(found, variable) == 0) {
      found.push_back(variable);
    }
  };
  walkPlaces(at, [&](const Cursor& each) {
    if (each.variable != nullptr) add(each.variable);
    if (each.callee != nullptr) std::ranges::for_each(each.callee->captures, add);
  });
  return found;
}

std::vector<Declared*> variablesInScope(const Cursor& at) {
  std::vector<Declared*> found;
  for (const Cursor* inner = &at; inner->parent != nullptr; inner = inner->parent) {
    const Cursor& outer = *inner->parent;
    if (inner->slot == Slot::Default) break;
    if (!inner->is<Statement>()) continue;
    for (auto each = outer.children.rbegin(); each != outer.children.rend(); ++each) {
      const Cursor& sibling = **each;
      const bool lasts = sibling.is<Binding>() || sibling.is<Guard>();
      const bool earlier = sibling.block == inner->block && sibling.index < inner->index;
      if (sibling.is<Parameter>() || (lasts && earlier)) {
        found.insert(found.end(), sibling.declares.begin(), sibling.declares.end());
      }
    }
    if (outer.is<Loop>() || inner->slot == Slot::Then) {
      found.insert(found.end(), outer.declares.begin(), outer.declares.end());
    } else if (const auto* choice = outer.as<Switch>()) {
      for (std::size_t i = 0; i < outer.declares.size(); ++i) {
        if (&choice->arms[i].body == inner->block) found.push_back(outer.declares[i]);
      }
    }
  }
  return found;
}

}  // namespace wrtcheck::generators::rewrites

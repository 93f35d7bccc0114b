// Rewrites of what a local function captures.
#include <algorithm>

#include "generators/program/rewrites/topics.h"

namespace wrtcheck::generators::rewrites {
namespace {

// let (a, b) = t; func f() { (a, b) }
void destructureCaptures(Editor& editor, const Cursor& at) {
  for (const Declared* captured : at.captures) {
    const Variable& tuple = captured->variable;
    std::vector<Cursor*> uses = captured->uses;
    std::erase_if(uses, [&](const Cursor* use) { return !at.holds(*use); });
    if (!tuple.type.is(TypeKind::Tuple) || uses.empty()) continue;
    require(std::ranges::none_of(captured->uses, &Cursor::written), "it does not change later");
    Binding binding{.value = refTo(tuple)};
    std::vector<Expression> elements;
    for (const Type& part : tuple.type.parts()) {
      elements.push_back(refTo(binding.variables.emplace_back(editor.freshVariable(part))));
    }
    editor.insertBefore(*at.parent, binding);
    for (const Cursor* use : uses) {
      if (const auto* element = use->parent->as<Element>()) {
        use->parent->get<Expression>() = elements[element->position];
      } else {
        use->get<Expression>() = tupleLiteralOf(elements);
      }
    }
  }
}

}  // namespace

Topic capturesTopic() {
  return {{
      {"destructure-captures",
       "Take the tuple apart before the function that captures it",
       {"nested", "captures:tuple"},
       destructureCaptures},
  }};
}

}  // namespace wrtcheck::generators::rewrites

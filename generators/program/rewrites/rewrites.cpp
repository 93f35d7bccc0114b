#include "generators/program/rewrites/rewrites.h"

#include "generators/program/rewrites/facts.h"
#include "generators/program/rewrites/topics.h"
#include "model/program/print/print.h"
#include "model/program/validity.h"

namespace wrtcheck::generators {
namespace {

using namespace rewrites;

bool printsTheSame(const Program& left, const Program& right) {
  const Text one = print(left);
  const Text other = print(right);
  return one.library == other.library && one.client == other.client && one.probe == other.probe;
}

std::optional<Program> applyRule(const Rule& rule, const Program& program, std::size_t place) {
  Editor editor(program);
  if (place >= editor.places().size()) return std::nullopt;
  const Cursor& at = editor.places()[place];
  if (!matches(rule.where, FactFinder(editor).placeAt(at).facts)) return std::nullopt;
  try {
    rule.change(editor, at);
    Program result = std::move(editor).finish();
    const Features limitations = validate(result) & Features::limitations();
    if (!validate(program).includes(limitations) || printsTheSame(program, result)) {
      return std::nullopt;
    }
    return result;
  } catch (const Invalid&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<Place> placesOf(const Program& program) {
  const Editor editor(program);
  FactFinder finder(editor);
  std::vector<Place> places;
  places.reserve(editor.places().size());
  for (const Cursor& at : editor.places()) places.push_back(finder.placeAt(at));
  return places;
}

const std::vector<Rewrite<Program>>& programRewrites() {
  static const std::vector<Rewrite<Program>> all = [] {
    std::vector<Rewrite<Program>> listed;
    for (const Topic& topic : topics()) {
      for (const Rule& rule : topic.rules) {
        listed.push_back({rule.name, rule.description, [&rule](const Program& tree, std::size_t i) {
                            return applyRule(rule, tree, i);
                          }});
      }
    }
    return listed;
  }();
  return all;
}

}  // namespace wrtcheck::generators

#include <fmt/format.h>

#include "generators/program/edits/shrink.h"
#include "generators/program/grammar/programs.h"
#include "generators/program/rewrites/rewrites.h"
#include "model/program/print/print.h"
#include "model/program/stored.h"
#include "model/program/validity.h"
#include "oracles/reference/evaluator/evaluator.h"
#include "tests/fuzz/fuzz_targets.h"

namespace wrtcheck::fuzz {
namespace {

using program::Program;

std::string sourceOf(const Program& tree) {
  const program::Text text = print(tree);
  return text.library + text.client + text.probe;
}

std::optional<reference::Evaluation> answerOf(const Program& tree) {
  try {
    return reference::evaluate(tree);
  } catch (const reference::Discarded&) {
    return std::nullopt;
  }
}

void checkStoredForm(const Program& tree) {
  const Program back = program::programFromJson(toJson(tree));
  if (sourceOf(back) != sourceOf(tree) || back.settings != tree.settings) {
    throw Violation("it reads back as\n" + sourceOf(back));
  }
}

// Tries each rewrite at one place, and gives one of the results.
Program rewritten(const Program& tree, std::size_t pick) {
  const std::size_t places = generators::placesOf(tree).size();
  const auto before = answerOf(tree);
  std::vector<Program> results;
  for (const auto& rewrite : generators::programRewrites()) {
    auto result = places > 0 ? rewrite.apply(tree, pick % places) : std::nullopt;
    if (!result) continue;
    const auto after = answerOf(*result);
    if (before && after && (before->value != after->value || before->partials != after->partials)) {
      throw Violation(fmt::format("{} changes the answer:\n{}", rewrite.name, sourceOf(*result)));
    }
    results.push_back(*std::move(result));
  }
  return results.empty() ? tree : results[pick / places % results.size()];
}

Program shrunk(const Program& tree, std::size_t pick) {
  auto shrinks = generators::shrinksOf(tree);
  if (shrinks.empty()) return tree;
  auto& chosen = shrinks[pick % shrinks.size()];
  if (generators::sizeOf(chosen.result) >= generators::sizeOf(tree)) {
    throw Violation(fmt::format("{} gives nothing smaller", chosen.name));
  }
  return std::move(chosen.result);
}

std::size_t takeNumber(Bytes& bytes) {
  if (bytes.size() < 2) return 0;
  const std::size_t number = bytes[0] * 256U + bytes[1];
  bytes = bytes.subspan(2);
  return number;
}

}  // namespace

bool fuzzPrograms(Bytes bytes) {
  Program tree;
  std::size_t pick = bytes.size();
  if (asText(bytes).starts_with('{')) {
    try {
      tree = program::programFromJson(asText(bytes));
      static_cast<void>(validate(tree));
    } catch (const program::Invalid&) {
      return false;
    }
  } else {
    const program::Features allowed = generators::swarmOf(0, takeNumber(bytes), {});
    pick = takeNumber(bytes);
    generators::ByteChoices choices(bytes);
    tree = drawProgram(choices, allowed);
  }
  try {
    checkStoredForm(tree);
    // To list the shrinks takes as long as all the rest ten times over.
    if (pick % 8 == 0) tree = shrunk(tree, pick / 8);
    for (std::size_t round = 0; round < 2; ++round) tree = rewritten(tree, pick + round);
    checkStoredForm(tree);
  } catch (const std::exception& error) {
    throw Violation(sourceOf(tree) + error.what());
  }
  return true;
}

}  // namespace wrtcheck::fuzz

#include "harness/subjects/program/program_case.h"

#include <fmt/ranges.h>

#include "generators/program/edits/shrink.h"
#include "generators/program/rewrites/rewrites.h"
#include "model/program/leaves.h"
#include "model/program/print/print.h"
#include "model/program/validity.h"
#include "oracles/reference/evaluator/evaluator.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using program::Feature;
using program::Features;

// As Swift's `print` has it.
std::string described(double number, const program::Type& type) {
  number += 0.0;  // No negative zero.
  const std::string text = type.is(program::TypeKind::Float)
                               ? fmt::format("{}", static_cast<float>(number))
                               : fmt::format("{}", number);
  return swift::mentions(text, ".") ? text : text + ".0";
}

// Throws reference::Discarded.
checks::RightAnswer answerOf(const program::Program& tree) {
  if (!tree.probe) return {};
  const reference::Evaluation evaluation = reference::evaluate(tree);
  const std::vector<program::Leaf> leaves = leavesOf(tree);
  std::vector<std::string> numbers;
  if (printsValue(*tree.probe))
    numbers.push_back(described(evaluation.value, tree.probe->function.type.result()));
  for (std::size_t i = 0; i < leaves.size(); ++i)
    numbers.push_back(described(evaluation.partials[i], leaves[i].literal->type));
  if (evaluation.along)
    numbers.push_back(described(*evaluation.along, tree.probe->function.type.result()));
  return {.output = fmt::format("{}\n", fmt::join(numbers, " ")),
          .startsWithValue = printsValue(*tree.probe),
          .endsWithDifferential = evaluation.along.has_value()};
}

// The narrower set, unless that is empty.
Features without(const Features& features, std::initializer_list<Feature> dropped) {
  Features rest = features;
  for (const Feature each : dropped) rest.set(each, false);
  return rest.empty() ? features : rest;
}

// These merely get a value from one place to another.
Features withoutPlumbing(const Features& features) {
  using enum program::Feature;
  return without(features, {Calls, Attribute, Variables, Assignment, CompoundAssignment, Pullback,
                            EarlyReturn, Reference, Closure, Doubles, Conversion, PlainValues,
                            Extension, Branches, Members, For});
}

// The kinds of type, member and build that carry a bug differ from seed to seed.
Features withoutCarriers(const Features& features) {
  using enum program::Feature;
  return without(features, {Optimized,
                            OptimizedForSize,
                            DebugInfo,
                            Verify,
                            Testing,
                            TwoFiles,
                            TwoModules,
                            Exported,
                            Structs,
                            Classes,
                            Arrays,
                            Optionals,
                            Tuples,
                            Generics,
                            GenericType,
                            Protocols,
                            Loops,
                            Method,
                            Property,
                            LibraryExtension,
                            FunctionValues,
                            FunctionParameter,
                            WithoutDerivative,
                            Count});
}

}  // namespace

ProgramCase::ProgramCase(program::Program tree)
    : tree_(std::move(tree)), census_(validate(tree_)) {}

const std::variant<checks::RightAnswer, checks::Inconclusive>& ProgramCase::answer() const {
  if (answer_) return *answer_;
  try {
    return answer_.emplace(answerOf(tree_));
  } catch (const reference::Discarded& reason) {
    return answer_.emplace(checks::Inconclusive{checks::Reason::Discarded, reason.what()});
  }
}

bool ProgramCase::isTelling() const {
  const auto* right = std::get_if<checks::RightAnswer>(&answer());
  if (right == nullptr) return false;
  const std::vector<double> numbers =
      checks::numbersIn(right->output).value_or(std::vector<double>{});
  return std::any_of(numbers.begin() + (right->startsWithValue ? 1 : 0), numbers.end(),
                     [](double each) { return each != 0; });
}

ProgramPtr generatedProgram(std::uint64_t seed, std::uint64_t number,
                            const generators::Selection& selection) {
  constexpr unsigned mostDrafts = 8;
  ProgramPtr program;
  for (unsigned draft = 0; draft < mostDrafts && !(program && program->isTelling()); ++draft)
    program = std::make_shared<const ProgramCase>(
        generators::generateProgram(seed, number, selection, draft));
  return program;
}

std::string ProgramCase::text() const {
  const program::Text parts = print(tree_);
  return parts.library + parts.client + parts.probe;
}

std::vector<generators::Shrink<CasePtr>> ProgramCase::shrinks(
    const std::set<generators::EditKey>& leftOut) const {
  std::vector<generators::Shrink<CasePtr>> all;
  for (auto& [name, key, tree] : generators::shrinksOf(tree_, leftOut)) {
    const auto smaller = std::make_shared<const ProgramCase>(std::move(tree));
    if (census_.includes(smaller->census_ & Features::limitations()))
      all.push_back({name, key, smaller});
  }
  return all;
}

std::vector<generators::Place> ProgramCase::places() const { return generators::placesOf(tree_); }

std::vector<Case::RewriteName> ProgramCase::rewrites() const {
  return namesOf(generators::programRewrites());
}

CasePtr ProgramCase::rewritten(std::string_view rewrite, std::size_t place) const {
  auto tree = applyRewrite(generators::programRewrites(), rewrite, tree_, place);
  return tree ? std::make_shared<ProgramCase>(std::move(*tree)) : nullptr;
}

CasePtr ProgramCase::varied(Variation variation) const {
  using enum program::Settings::Optimization;
  program::Program tree = tree_;
  program::Settings& settings = tree.settings;
  if (variation == Variation::Verified) settings.verify = true;
  if (variation == Variation::OtherOptimization)
    settings.optimization = settings.optimization == None ? Speed : None;
  return settings == tree_.settings ? nullptr : std::make_shared<ProgramCase>(std::move(tree));
}

bool ProgramCase::reaches(checks::Check /*check*/) const {
  return std::holds_alternative<checks::RightAnswer>(answer());
}

// "Wrong gradient" says nothing of which bug it is, so the features go into the name.
std::vector<std::string> ProgramCase::fingerprints(const checks::Symptom& symptom) const {
  const Features telling = withoutPlumbing(census_);
  std::vector all{fingerprintOf(symptom.signature, withoutCarriers(telling).names()),
                  fingerprintOf(symptom.signature, telling.names())};
  if (symptom.kind == checks::Kind::Crash) all.insert(all.begin(), symptom.signature);
  return all;
}

void ProgramCase::addCoverage(checks::Check /*check*/, const checks::Result& /*result*/,
                              Tally& tally) const {
  const FeatureNames names = features();
  for (auto each = names.begin(); each != names.end(); ++each) {
    ++tally.features[*each];
    tally.pairs[*each].insert(std::next(each), names.end());
  }
}

std::string JoinedPrograms::text() const {
  std::string all;
  for (const ProgramPtr& member : members_) all += member->text();
  return all;
}

std::vector<generators::Place> JoinedPrograms::places() const {
  std::vector<generators::Place> all;
  for (const ProgramPtr& member : members_) {
    for (generators::Place& place : member->places()) all.push_back(std::move(place));
  }
  return all;
}

CasePtr JoinedPrograms::rewritten(std::string_view rewrite, std::size_t place) const {
  Programs members = members_;
  for (ProgramPtr& member : members) {
    if (const std::size_t count = member->places().size(); place >= count) {
      place -= count;
      continue;
    }
    member = std::static_pointer_cast<const ProgramCase>(member->rewritten(rewrite, place));
    return member ? std::make_shared<JoinedPrograms>(std::move(members)) : nullptr;
  }
  return nullptr;
}

}  // namespace wrtcheck::harness

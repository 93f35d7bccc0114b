#include "harness/campaign/feedback.h"

#include <fmt/format.h>

#include "generators/program/mutation/mutate.h"
#include "harness/subjects/program/build.h"
#include "harness/subjects/program/explorer.h"
#include "model/program/stored.h"
#include "model/program/validity.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::size_t attemptsForMutant = 12;

CorpusEntry entryOf(const ProgramCase& program) {
  CorpusEntry entry{{}, toJson(program.tree())};
  for (const syntax::Source& source : standalone(program).sources)
    entry.source += fmt::format("// {}\n{}", source.name, source.text);
  return entry;
}

}  // namespace

Feedback::Parent::Parent(program::Program program)
    : tree(std::make_shared<const program::Program>(std::move(program))),
      size(generators::countExpressions(*tree)) {}

Feedback::Feedback(const std::vector<Target>& toolchains, const Store& store, const Setup& setup,
                   Guidance guidance)
    : store_(store),
      seed_(setup.seed),
      selection_{program::featuresNamed(setup.requiredFeatures),
                 program::featuresNamed(setup.excludedFeatures)},
      coverage_(store.coverage()) {
  const FeedbackCorpus corpus = guidance == Guidance::Corpus ? store.corpus() : FeedbackCorpus{};
  for (const Target& target : toolchains) {
    swift::CoverageProbe* probe = target.compiler->probe();
    if (probe == nullptr) continue;
    probed_.push_back(&target);
    for (const swift::BlockCoverage& stored : coverage_) {
      if (stored.map.hasBlocksOf(probe->map())) probe->addReached(stored.reached());
    }
    // Without a corpus, nothing stands for what an earlier run has reached.
    if (guidance == Guidance::Corpus)
      target.explorer->start(corpus.empty() ? swift::Blocks{} : probe->reached());
  }
  if (probed_.empty()) return;
  for (const auto& [name, entry] : corpus) {
    try {
      const program::Program tree = program::programFromJson(entry.tree);
      if (tree.probe && (validate(tree) & selection_.excluded).empty()) parents_.emplace_back(tree);
    } catch (const program::Invalid&) {
      continue;  // Another release may have stored it, and may use it again.
    }
  }
}

void Feedback::update(swift::Seconds elapsed, Deadline deadline) {
  const auto seconds = static_cast<std::uint32_t>(elapsed.count());
  for (const Target* target : probed_) {
    const Programs found = target->explorer->takeDiscoveries(deadline);
    const swift::CoverageProbe& probe = *target->compiler->probe();
    swift::BlockCoverage now(target->label, probe.map());
    now.add(probe.reached(), seconds);

    const std::scoped_lock lock(mutex_);
    // They come with the latest first.
    for (auto each = found.rbegin(); each != found.rend(); ++each) {
      const CorpusEntry entry = entryOf(**each);
      store_.save(fmt::format("{:07}-{:016x}", seconds, swift::stableHash(entry.tree)), entry);
      parents_.emplace_back((*each)->tree());
    }
    addCoverage(coverage_, now);
    store_.save(coverage_);
  }
}

std::vector<swift::BlockCoverage> Feedback::coverage() const {
  const std::scoped_lock lock(mutex_);
  return coverage_;
}

// The later it was found, the smaller it is and the less it has been used, the likelier. Null if
// there is none.
std::shared_ptr<const program::Program> Feedback::drawParent(generators::Choices& choices) {
  const std::scoped_lock lock(mutex_);
  if (parents_.empty()) return nullptr;
  std::vector<generators::Weight> weights;
  weights.reserve(parents_.size());
  for (const Parent& each : parents_) {
    const std::size_t lateness = 100 + 300 * weights.size() / parents_.size();
    weights.push_back(
        static_cast<generators::Weight>(1 + 4000 * lateness / (4 + each.uses) / each.size));
  }
  Parent& parent = parents_[weighted(choices, weights)];
  ++parent.uses;
  return parent.tree;
}

Programs Feedback::mutants(std::uint64_t swarm, std::size_t count) {
  generators::SeededChoices choices(seed_ + 2, swarm);
  const auto lead = drawParent(choices);
  Programs made;
  if (!lead) return made;
  // These do not change what differentiation does, and cost time.
  program::Settings settings = lead->settings;
  if (!selection_.required.has(program::Feature::Optimized) &&
      !selection_.required.has(program::Feature::OptimizedForSize))
    settings.optimization = {};
  settings.debugInfo &= selection_.required.has(program::Feature::DebugInfo);
  settings.verify &= selection_.required.has(program::Feature::Verify);
  for (std::size_t i = 0; i < count * attemptsForMutant && made.size() < count; ++i) {
    auto parent = drawParent(choices);
    auto donor = lead;
    if (weighted(choices, {1, 1}) == 1) std::swap(parent, donor);
    std::optional<program::Program> tree = generators::mutate(
        choices, *parent,
        {*donor,
         generators::swarmOf(seed_, swarm * generators::swarmBlock + made.size(), selection_),
         settings});
    if (!tree) continue;
    auto mutant = std::make_shared<const ProgramCase>(std::move(*tree));
    if (mutant->isTelling() && (mutant->census() & selection_.excluded).empty())
      made.push_back(std::move(mutant));
  }
  return made;
}

}  // namespace wrtcheck::harness

#include "generators/program/grammar/programs.h"

#include <stdexcept>
#include <string>

#include "generators/program/grammar/probe.h"
#include "model/program/validity.h"

namespace wrtcheck::generators {
namespace programs {
namespace {

// These follow from the features alone, so the programs of a block can share a compiler.
Settings settingsFor(const Features& allowed) {
  using enum Settings::Layout;
  using enum Settings::Optimization;
  const Settings::Layout layout = allowed.has(Feature::TwoModules) ? TwoModules
                                  : allowed.has(Feature::TwoFiles) ? TwoFiles
                                                                   : OneFile;
  return {.optimization = allowed.has(Feature::OptimizedForSize) ? Size
                          : allowed.has(Feature::Optimized)      ? Speed
                                                                 : None,
          .layout = layout,
          .debugInfo = allowed.has(Feature::DebugInfo),
          .swift6 = allowed.has(Feature::Swift6),
          .evolution = allowed.has(Feature::Evolution),
          .skipBodies = allowed.has(Feature::SkipBodies),
          .verify = allowed.has(Feature::Verify),
          .builtin = allowed.has(Feature::Builtin),
          .wholeModule = layout == TwoFiles && allowed.has(Feature::WholeModule),
          .testing = allowed.has(Feature::Testing),
          .importing = allowed.has(Feature::Interface) && allowed.has(Feature::Evolution)
                           ? Settings::Import::Interface
                       : allowed.has(Feature::MergeModules) ? Settings::Import::Merged
                                                            : Settings::Import::Binary,
          .validateTbd = allowed.has(Feature::Tbd),
          .forwardMode = allowed.has(Feature::ForwardMode),
          .math = allowed.has(Feature::Math),
          .concurrency = allowed.has(Feature::Async)};
}

Program::Access drawAccess(Draft& draft) {
  using enum Program::Access;
  const Policy::Whole& policy = draft.policy.whole;
  const Settings::Layout layout = draft.program.settings.layout;
  if (draft.allows(Feature::Exported)) {
    const bool inOneModule = layout != Settings::Layout::TwoModules;
    return inOneModule && draft.chance(policy.usableFromInline, Feature::UsableFromInline)
               ? UsableFromInline
               : Public;
  }
  const bool inOneFile = layout == Settings::Layout::OneFile;
  return inOneFile && draft.chance(policy.filePrivate, Feature::FilePrivate) ? FilePrivate
                                                                             : Internal;
}

// Throws Invalid, and what it gives may be invalid too.
Program drawCandidate(Choices& choices, const Features& allowed, const Policy& policy) {
  Draft draft(choices, allowed, policy);
  draft.program.settings = settingsFor(allowed);
  draft.program.access = drawAccess(draft);
  draft.prepare();
  draft.mayFail = (allowed.has(Feature::Nil) || allowed.has(Feature::Throw)) &&
                  draft.chance(policy.whole.mayFail);
  draft.functionsLeft = static_cast<int>(draft.within(policy.budget.functions));
  draft.statementsLeft = static_cast<int>(draft.within(policy.budget.statements));
  draft.numbersDrawn = draft.within(policy.whole.firstNumber);
  draft.program.probe = drawProbe(draft);
  normalizeCopies(draft.program);
  return std::move(draft.program);
}

std::string listOf(const Features& features) {
  std::string list;
  for (const std::string& name : features.names()) list += (list.empty() ? "" : ",") + name;
  return list;
}

}  // namespace

const Policy& defaultPolicy() {
  static const Policy policy;
  return policy;
}

}  // namespace programs

program::Program drawProgram(Choices& choices, const program::Features& allowed,
                             const programs::Policy& policy) {
  using namespace program;
  const std::vector<Feature> listed = allowed.list();
  const Feature wanted = listed.empty()
                             ? Feature::None
                             : listed[weighted(choices, std::vector<Weight>(listed.size(), 1))];
  std::optional<Program> first;
  std::string lastFault;
  for (unsigned i = 0; i < (first ? policy.attemptsForFeature : policy.attemptsForValid); ++i) {
    try {
      Program candidate = programs::drawCandidate(choices, allowed, policy);
      const Features used = validate(candidate);
      require(allowed.includes(used), "it has a feature that is switched off");
      if (used.has(wanted)) return candidate;
      if (!first) first = std::move(candidate);
    } catch (const Invalid& fault) {
      lastFault = fault.what();
    }
  }
  if (first) return *std::move(first);
  throw std::logic_error("the grammar gives no valid program with the features " +
                         programs::listOf(allowed) + "; of the last, " + lastFault);
}

program::Program drawProgram(Choices& choices, const program::Features& allowed) {
  return drawProgram(choices, allowed, programs::defaultPolicy());
}

}  // namespace wrtcheck::generators

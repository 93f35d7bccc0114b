#include "generators/program/grammar/draft.h"

#include "generators/program/grammar/programs.h"
#include "model/program/validity.h"

namespace wrtcheck::generators {
namespace programs {

bool Draft::chance(Weight percent, Feature feature) {
  return allows(feature) && weighted(choices_, {100 - percent, percent}) == 1;
}

std::size_t Draft::below(std::size_t count) {
  return weighted(choices_, std::vector<Weight>(count, 1));
}

Expression Draft::bind(const Type& type, bool varied, bool changeable) {
  frame().scope.push_back({{fresh(), type}, varied, changeable});
  return {ExpressionKind::Variable, type, {}, lastId_};
}

// These follow from the features alone, so the programs of a block can share a compiler.
void Draft::drawSettings() {
  using enum Settings::Layout;
  using enum Settings::Optimization;
  program_.settings = {.optimization = allows(Feature::OptimizedForSize) ? Size
                                       : allows(Feature::Optimized)      ? Speed
                                                                         : None,
                       .layout = allows(Feature::TwoModules) ? TwoModules
                                 : allows(Feature::TwoFiles) ? TwoFiles
                                                             : OneFile,
                       .debugInfo = allows(Feature::DebugInfo),
                       .swift6 = allows(Feature::Swift6),
                       .evolution = allows(Feature::Evolution),
                       .skipBodies = allows(Feature::SkipBodies),
                       .verify = allows(Feature::Verify),
                       .builtin = allows(Feature::Builtin),
                       .testing = allows(Feature::Testing)};
  const Settings::Layout layout = program_.settings.layout;
  program_.settings.wholeModule = layout == TwoFiles && allows(Feature::WholeModule);
  if (allows(Feature::Exported)) {
    program_.access = layout != TwoModules && chance(60, Feature::UsableFromInline)
                          ? Program::Access::UsableFromInline
                          : Program::Access::Public;
  } else if (layout == OneFile && chance(70, Feature::FilePrivate)) {
    program_.access = Program::Access::FilePrivate;
  }
  allSealed_ = layout != OneFile || allows(Feature::Exported);
}

void Draft::drawProbe() {
  using enum Probe::Operator;
  Probe probe;
  probe.op = chance(70, Feature::Builtin)    ? Builtin
             : chance(90, Feature::Pullback) ? (chance(85) ? ValueWithPullback : Pullback)
                                             : (chance(85) ? ValueWithGradient : Gradient);
  if (probe.op >= Pullback) {
    probe.seed = chance(50) ? 3 : -2;
    probe.twice = chance(50, Feature::PullbackTwice);
  }
  const bool wide = probe.op == Builtin && chance(40, Feature::Wide);
  const bool driven = chance(50, Feature::Driver);
  Type function{TypeKind::Differentiable};
  for (std::size_t count = wide ? 4 + below(6) : 1 + below(3); count > 0; --count) {
    function.parts.push_back(wide || chance(45) ? scalar() : type(Need::Conforming, 2));
    probe.inputs.push_back(data(function.parts.back()));
    if (driven) constrain(probe.driver.emplace_back(Generic{fresh()}), function.parts.back());
  }
  function.parts.push_back(scalar());
  probe.function = chance(12, Feature::FunctionValues) ? functionValue(function)
                                                       : reference(function, Sketch::Use::Root);
  program_.probe = std::move(probe);
}

Program Draft::draw() && {
  drawSettings();
  if (!allows(Feature::Conversion) && allows(Feature::Doubles)) scalar_ = {TypeKind::Double};
  mayFail_ = (allows(Feature::Nil) || allows(Feature::Throw)) && chance(40);
  functionsLeft_ = 1 + static_cast<int>(below(3));
  statementsLeft_ = 1 + static_cast<int>(below(5));
  numbersDrawn_ = below(16);
  drawProbe();
  return std::move(program_);
}

}  // namespace programs

namespace {

// A valid draft with no other features, and the ones that it has.
std::optional<std::pair<program::Program, program::Features>> tryDraft(
    Choices& choices, const program::Features& allowed) {
  try {
    program::Program program = programs::Draft(choices, allowed).draw();
    const program::Features used = validate(program);
    if (allowed.includes(used)) return std::pair(std::move(program), used);
  } catch (const program::Invalid&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

program::Program drawProgram(Choices& choices, const program::Features& allowed) {
  // Drawing is cheap beside compiling, so each program tries a few times to have one feature. That
  // evens out features that need much else to come about.
  constexpr unsigned attemptsForFeature = 10;
  constexpr unsigned attempts = 100;
  const std::vector<program::Feature> listed = allowed.list();
  const program::Feature wanted =
      listed.empty() ? program::Feature::None
                     : listed[weighted(choices, std::vector<Weight>(listed.size(), 1))];
  std::optional<program::Program> first;
  for (unsigned attempt = 0; attempt < (first ? attemptsForFeature : attempts); ++attempt) {
    auto drawn = tryDraft(choices, allowed);
    if (drawn && drawn->second.has(wanted)) return std::move(drawn->first);
    if (drawn && !first) first = std::move(drawn->first);
  }
  // Without features, every draft is valid.
  return first ? *std::move(first) : programs::Draft(choices, {}).draw();
}

}  // namespace wrtcheck::generators

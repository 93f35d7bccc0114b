#include <algorithm>
#include <map>

#include "generators/program/grammar/policy.h"
#include "generators/program/grammar/programs.h"

namespace wrtcheck::generators {
namespace {

using program::Feature;
using program::Features;

Weight swarmOdds(Feature feature) {
  const programs::Policy::Swarm& policy = programs::defaultPolicy().swarm;
  if (const auto found = policy.listed.find(feature); found != policy.listed.end()) {
    return found->second;
  }
  return Features::limitations().has(feature) ? policy.otherLimitation : policy.other;
}

// What a feature cannot show itself without, besides its parent.
std::vector<Feature> companionsOf(Feature feature) {
  using enum program::Feature;
  static const std::map<Feature, std::vector<Feature>> listed{
      {Conversion, {Doubles}},
      {Swap, {Assignment}},
      {ElementAssignment, {CompoundAssignment}},
      {FieldAssignment, {CompoundAssignment}},
      {MutableCapture, {LocalFunction, Variables}},
      {WrappedMutation, {FieldAssignment, CompoundAssignment}},
      {Loops, {CompoundAssignment, For}},
      {Break, {If}},
      {Continue, {If}},
      {Branches, {EarlyReturn}},
      {Enums, {EarlyReturn, PlainValues}},
      {Optionals, {EarlyReturn}},
      {Structs, {Calls}},
      {ClassMutation, {CompoundAssignment}},
      {Classes, {Attribute}},
      {Override, {Method}},
      {Map, {Closure}},
      {Reduce, {Closure}},
      {PlainMap, {PlainClosure}},
      {Inout, {CompoundAssignment}},
      {Setter, {Property, Assignment, FieldAssignment}},
      {Throws, {ForcedTry}},
      {Throw, {If, Catch}},
      {OptionalTry, {Coalesce}},
      {BoundMethod, {Method}},
      {Narrowing, {Unwrap}},
      {AttributeWhere, {Attribute}},
      {SameType, {AttributeWhere}},
      {GenericType, {Structs}},
      {Protocols, {Method, Generics, Attribute}},
      {TwoFiles, {Attribute}},
      {Trap, {If}},
      {Recursion, {If, PlainValues}},
      {Retroactive, {TwoFiles}},
      {Transparent, {Attribute}},
      {Math, {Division}},
      {ClassTest, {Ternary}},
      {Casts, {Ternary}},
      {NestedOptional, {Wrapping, IfLet}},
      {Failable, {Wrapping, IfLet, Structs}},
      {InnerGradient, {Closure}},
      {Interface, {Evolution}},
      {Async, {Calls}},
      {Exported, {Attribute}}};
  const auto found = listed.find(feature);
  return found != listed.end() ? found->second : std::vector<Feature>{};
}

bool isExcluded(Feature feature, const Selection& selection) {
  return feature != Feature::None &&
         (selection.excluded.has(feature) || isExcluded(parentOf(feature), selection));
}

void switchOn(Feature feature, const Selection& selection, Features& on) {
  if (on.has(feature) || isExcluded(feature, selection)) return;
  on.set(feature);
  switchOn(parentOf(feature), selection, on);
  for (const Feature companion : companionsOf(feature)) switchOn(companion, selection, on);
}

// Forward mode cannot do much. What the user has asked for stays, and else one of the two goes.
Features fitForwardMode(Features on, const Features& required) {
  if (!on.has(Feature::ForwardMode)) return on;
  Features unfit = Features::withoutJvp();
  if (!on.has(Feature::ForwardBranch)) unfit = unfit | Features::branching();
  if (!(unfit & required).empty() && !required.has(Feature::ForwardMode))
    unfit = Features::of({Feature::ForwardMode});
  on = on - (unfit - required);
  for (const Feature each : on.list()) on.set(each, on.has(parentOf(each)));
  return on;
}

Features drawSwarm(SeededChoices choices, const Selection& selection) {
  Features on;
  for (const Feature feature : selection.required.list()) switchOn(feature, selection, on);
  const Features required = on;
  for (const Feature feature : Features::all().list()) {
    const Weight odds = swarmOdds(feature);
    const bool drawn = weighted(choices, {100 - odds, odds}) == 1;
    if (drawn && on.has(parentOf(feature))) switchOn(feature, selection, on);
  }
  return fitForwardMode(on, required);
}

// Those that decide the settings of a program.
Features featuresOfBuilds() {
  using enum program::Feature;
  return Features::of({Optimized, OptimizedForSize, DebugInfo, Swift6, Verify, TwoFiles,
                       WholeModule, Testing, Exported, TwoModules, Evolution, SkipBodies, Tbd,
                       Interface, MergeModules, Builtin, ForwardMode, Math, Async});
}

}  // namespace

Features swarmOf(std::uint64_t seed, std::uint64_t number, const Selection& selection) {
  const Features builds = featuresOfBuilds();
  const Features ofBlock = drawSwarm({~seed, number / swarmBlock}, selection) & builds;
  return drawSwarm({seed, ~(number / swarmLength)},
                   {selection.required | ofBlock, selection.excluded | (builds - ofBlock)});
}

program::Program generateProgram(std::uint64_t seed, std::uint64_t number,
                                 const Selection& selection, unsigned draft) {
  SeededChoices choices(seed + 1 + (std::uint64_t{draft} << 48U), ~number);
  return drawProgram(choices, swarmOf(seed, number, selection));
}

}  // namespace wrtcheck::generators

#include <algorithm>
#include <map>

#include "generators/program/grammar/programs.h"

namespace wrtcheck::generators {
namespace {

using program::Feature;
using program::Features;

// In how many of a hundred blocks with its parent a feature is on. Most blocks lack most families,
// so that a shallow bug in one does not hide the others.
Weight swarmOdds(Feature feature) {
  using enum program::Feature;
  static const std::map<Feature, Weight> listed{{Calls, 92},
                                                {Variables, 55},
                                                {CompoundAssignment, 85},
                                                {Attribute, 70},
                                                {Branches, 30},
                                                {Loops, 35},
                                                {Tuples, 30},
                                                {Structs, 28},
                                                {GenericType, 30},
                                                {Subclass, 70},
                                                {Override, 80},
                                                {Classes, 12},
                                                {Enums, 5},
                                                {Arrays, 25},
                                                {Optionals, 22},
                                                {Vectors, 7},
                                                {Members, 40},
                                                {FunctionValues, 32},
                                                {Generics, 35},
                                                {Protocols, 16},
                                                {Registration, 28},
                                                {Throws, 7},
                                                {Inout, 45},
                                                {Closure, 75},
                                                {Reference, 75},
                                                {FunctionParameter, 75},
                                                {Method, 80},
                                                {Doubles, 25},
                                                {Conversion, 20},
                                                {Division, 15},
                                                {Negation, 15},
                                                {MinMax, 10},
                                                {Fused, 8},
                                                {PlainInout, 25},
                                                {WithoutDerivative, 20},
                                                {AnyBox, 15},
                                                {PlainValues, 35},
                                                {Owned, 8},
                                                {Borrowing, 5},
                                                {Consuming, 5},
                                                {Variadic, 15},
                                                {DefaultArgument, 25},
                                                {Operator, 10},
                                                {LocalFunction, 22},
                                                {OwnTangent, 20},
                                                {ExplicitTangent, 20},
                                                {AliasTangent, 15},
                                                {TangentMember, 4},
                                                {TangentConformance, 4},
                                                {Observer, 12},
                                                {Wrapper, 12},
                                                {ExplicitInit, 25},
                                                {Callable, 20},
                                                {Chain, 25},
                                                {Narrowing, 15},
                                                {MutableCapture, 40},
                                                {PlainMap, 20},
                                                {Pullback, 85},
                                                {Trap, 30},
                                                {LargeStruct, 15},
                                                {SecondAttribute, 20},
                                                {Retroactive, 15},
                                                {Recursion, 8},
                                                {WholeModule, 30},
                                                {Testing, 4},
                                                {PullbackTwice, 20},
                                                {Builtin, 7},
                                                {Wide, 14},
                                                {Driver, 35},
                                                {Optimized, 28},
                                                {OptimizedForSize, 15},
                                                {DebugInfo, 10},
                                                {Swift6, 14},
                                                {Verify, 6},
                                                {TwoFiles, 7},
                                                {FilePrivate, 10},
                                                {Transparent, 5},
                                                {NeverInline, 12},
                                                {Exported, 22},
                                                {UsableFromInline, 25},
                                                {Inlinable, 65},
                                                {AlwaysEmit, 20},
                                                {TwoModules, 30},
                                                {Evolution, 30},
                                                {SkipBodies, 35},
                                                {ActiveInteger, 5},
                                                {Undeclared, 6},
                                                {ActiveEnum, 50}};
  const auto found = listed.find(feature);
  return found != listed.end() ? found->second : Features::limitations().has(feature) ? 12 : 55;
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

}  // namespace

Features swarmOf(std::uint64_t seed, std::uint64_t block, const Selection& selection) {
  SeededChoices choices(~seed, block);
  Features on;
  for (const Feature feature : selection.required.list()) switchOn(feature, selection, on);
  for (const Feature feature : Features::all().list()) {
    const Weight odds = swarmOdds(feature);
    const bool drawn = weighted(choices, {100 - odds, odds}) == 1;
    if (drawn && on.has(parentOf(feature))) switchOn(feature, selection, on);
  }
  return on;
}

program::Program generateProgram(std::uint64_t seed, std::uint64_t number,
                                 const Selection& selection) {
  SeededChoices choices(seed + 1, ~number);
  return drawProgram(choices, swarmOf(seed, number / swarmBlock, selection));
}

}  // namespace wrtcheck::generators

#include "harness/gradients/kinship.h"

namespace wrtcheck::harness {
namespace {

using program::Feature;
using program::Features;

Features without(Features features, std::initializer_list<Feature> dropped) {
  for (const Feature each : dropped) features.set(each, false);
  return features;
}

Features withoutSettings(const Features& features) {
  using enum program::Feature;
  return without(features, {Optimized, OptimizedForSize, DebugInfo, Verify, Testing, TwoFiles,
                            TwoModules, Exported});
}

Features withoutPlumbing(const Features& features) {
  using enum program::Feature;
  return without(features, {Calls, Attribute, Variables, Assignment, CompoundAssignment, Pullback,
                            EarlyReturn, Reference, Closure, Doubles, Conversion, PlainValues,
                            Extension, Branches, Members, For});
}

}  // namespace

Features tellingOf(const Features& all) {
  const Features telling = withoutPlumbing(all);
  return telling.empty() ? all : telling;
}

Features essenceOf(const Features& telling) {
  using enum program::Feature;
  return without(
      withoutSettings(withoutPlumbing(telling)),
      {Structs, Classes, Arrays, Optionals, Tuples, Generics, GenericType, Protocols, Loops, Method,
       Property, LibraryExtension, FunctionValues, FunctionParameter, WithoutDerivative, Count});
}

bool isSpecific(const checks::Symptom& symptom) {
  return symptom.kind == checks::Kind::Crash && !symptom.vague;
}

bool belongsWith(const checks::Symptom& symptom, const Features& found,
                 const std::vector<Features>& programs) {
  // A likeness to a later one would let the finding drift from bug to bug.
  const Features& first = programs.at(0);
  return isSpecific(symptom) || !essenceOf(found & first).empty() ||
         isCoveredBy(symptom, found, first) || isCoveredBy(symptom, first, found);
}

bool isCoveredBy(const checks::Symptom& symptom, const Features& found, const Features& listed) {
  if (found == listed || (!listed.empty() && found.includes(listed))) return true;
  if (symptom.kind == checks::Kind::Crash) return !withoutSettings(found & listed).empty();
  // What needs less than the listed bug does may be a new and wider one.
  const Features essence = essenceOf(listed);
  return !essence.empty() && found.includes(essence) && !listed.includes(found);
}

}  // namespace wrtcheck::harness

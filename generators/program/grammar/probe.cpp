#include "generators/program/grammar/probe.h"

#include <algorithm>

#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/function_values.h"
#include "generators/program/grammar/generics.h"
#include "generators/program/grammar/types.h"
#include "model/program/leaves.h"

namespace wrtcheck::generators::programs {
namespace {

Probe::Operator drawOperator(Draft& draft) {
  using enum Probe::Operator;
  const Policy::Probes& policy = draft.policy.probes;
  if (draft.chance(policy.differential, Feature::ForwardMode)) return Differential;
  if (draft.chance(policy.async, Feature::Async)) return Async;
  if (draft.chance(policy.compoundResult, Feature::CompoundResult)) return Pullback;
  if (draft.chance(policy.builtin, Feature::Builtin)) return Builtin;
  if (draft.chance(policy.pullback, Feature::Pullback)) {
    return draft.chance(policy.withValue) ? ValueWithPullback : Pullback;
  }
  return draft.chance(policy.withValue) ? ValueWithGradient : Gradient;
}

}  // namespace

Probe drawProbe(Draft& draft) {
  const Policy::Probes& policy = draft.policy.probes;
  Probe probe{drawOperator(draft)};
  if (takesSeed(probe)) {
    probe.seed = draft.chance(policy.positiveSeed) ? 3 : -2;
    probe.twice = draft.chance(policy.twice, Feature::PullbackTwice);
  }
  const bool wide =
      probe.op == Probe::Operator::Builtin && draft.chance(policy.wide, Feature::Wide);
  const bool async = probe.op == Probe::Operator::Async;
  const bool driven = !async && probe.op != Probe::Operator::Differential &&
                      draft.chance(policy.driver, Feature::Driver);
  std::vector<Type> parameters(draft.within(wide ? policy.wideInputs : policy.inputs));
  for (Type& parameter : parameters) {
    parameter = wide || async || draft.chance(policy.scalarInput)
                    ? drawScalarType(draft)
                    : drawType(draft, Need::Conforming, 2);
    probe.inputs.push_back(drawData(draft, parameter));
    if (driven) {
      pinTangent(draft, probe.driver.emplace_back(Generic{draft.ids.next<GenericId>()}), parameter);
    }
  }
  const bool compound =
      probe.op == Probe::Operator::Pullback && draft.allows(Feature::CompoundResult);
  const Type function = functionType(
      parameters, compound ? drawType(draft, Need::Conforming, 2) : drawScalarType(draft));
  draft.frame().mayAwait = async;
  probe.function = !async && draft.chance(policy.functionValue, Feature::FunctionValues)
                       ? drawFunctionValue(draft, function)
                       : drawReference(draft, function, Use::Root);
  if (draft.chance(policy.arithmetic, Feature::TangentArithmetic)) {
    probe.steps.resize(draft.within(policy.steps));
    for (Probe::Step& step : probe.steps)
      step = static_cast<Probe::Step>(
          draft.below(static_cast<std::size_t>(Probe::Step::SubtractTwice) + 1));
  }
  probe.moves = draft.chance(policy.move, Feature::Move);
  probe.checksSymbols = std::ranges::any_of(draft.program.functions, hasPlainSymbol) &&
                        draft.chance(policy.symbols, Feature::HasSymbol);
  return probe;
}

}  // namespace wrtcheck::generators::programs

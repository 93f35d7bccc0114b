#include "harness/package/gradcheck/correction.h"

#include <algorithm>
#include <cmath>

#include "harness/package/gradcheck/evidence.h"

namespace wrtcheck::gradcheck {
namespace {

// Each wrong call takes a run of the driver, since it changes the seeds of those before it.
constexpr std::size_t mostCorrections = 300;
constexpr std::size_t mostCalls = 2000;
constexpr std::size_t mostCulpritInputs = 8;

// The calls of one rule with one choice of types.
struct Callee {
  Meter meter;
  std::vector<Trial> trials{};
};

class Corrector {
 public:
  Corrector(const Setting& setting, Meter& meter, const Trial& trial, Route route,
            const HeldCuts& held, Random& random)
      : setting_(setting),
        meter_(meter),
        trial_(trial),
        route_(route),
        held_(held),
        random_(random) {}

  Correction run() && {
    const std::size_t seed = failingSeed(trial_);
    const std::optional<std::size_t> own =
        setting_.plan.probes[meter_.session().signature().probe].rule;
    const bool entersOwn =
        route_ != Route::Compiler && setting_.driver.observedRules.contains(*own);
    DerivativeRequest request{
        &trial_.inputs, {trial_.seedValues(seed)}, Tracing{entersOwn ? 1U : 0U}};
    if (route_ == Route::Differential) return {};
    std::vector<Words>& replacements = request.tracing->replacements;
    for (std::size_t round = 0; round <= mostCorrections; ++round) {
      const Derivative derivative = meter_.session().derive({request}, route_, held_).front();
      if (derivative.outcome != Outcome::Answered) break;
      if (round == 0) prepareCalls(derivative);
      if (failsOnlyAgain(trial_) || derivative.calls.size() > mostCalls) break;
      if (correctNext(derivative, replacements)) continue;
      result_.agrees =
          round > 0 && agrees(seed, numbersAt(trial_.directions, derivative.tangents[0]));
      return std::move(result_);
    }
    result_.uncorrected = result_.called;
    return std::move(result_);
  }

 private:
  struct Call {
    std::size_t probe;
    std::size_t trial;
  };

  [[nodiscard]] std::optional<std::size_t> probeFor(const RuleCall& call) const {
    for (const auto& [id, signature] : setting_.catalogue.signatures) {
      const bool fits =
          id < setting_.plan.probes.size() && setting_.plan.probes[id].rule == call.rule &&
          std::equal(call.types.begin(), call.types.end(), signature.inputs.begin(),
                     signature.inputs.end(), [](const std::string& name, const Shape* shape) {
                       return name == shape->name && canMake(*shape);
                     });
      if (fits) return id;
    }
    return std::nullopt;
  }

  void prepareCalls(const Derivative& derivative) {
    std::map<std::size_t, std::vector<std::size_t>> byProbe;
    std::set<std::size_t> answered;
    for (const PullbackCall& each : derivative.pullbacks) answered.insert(each.call);
    for (std::size_t i = 0; i < derivative.calls.size(); ++i) {
      const RuleCall& call = derivative.calls[i];
      result_.called.insert(call.rule);
      const std::optional<std::size_t> probe = probeFor(call);
      if (probe && answered.contains(i) && derivative.calls.size() <= mostCalls) {
        byProbe[*probe].push_back(i);
      } else {
        result_.uncorrected.insert(call.rule);
      }
    }
    for (const auto& [probe, calls] : byProbe) {
      const Signature& signature = setting_.catalogue.signatures.at(probe);
      Callee& callee =
          callees_
              .emplace(probe, Callee{{{setting_.run, signature}, setting_.customMoves, random_}})
              .first->second;
      std::vector<Values> inputs;
      for (const std::size_t call : calls)
        inputs.push_back(WordReader(derivative.calls[call].inputs).values(signature.inputs));
      std::vector<std::optional<Trial>> trials = callee.meter.prepare(std::move(inputs));
      for (std::size_t i = 0; i < calls.size(); ++i) {
        if (!trials[i]) {
          result_.uncorrected.insert(derivative.calls[calls[i]].rule);
          continue;
        }
        calls_[calls[i]] = {probe, callee.trials.size()};
        callee.trials.push_back(std::move(*trials[i]));
      }
    }
  }

  // The wrt inputs in the order in which a pullback gives their tangents.
  [[nodiscard]] std::vector<std::size_t> returnOrder(std::size_t id) const {
    const Probe& probe = setting_.plan.probes[id];
    std::vector<std::size_t> order;
    for (const bool isInout : {false, true}) {
      for (std::size_t space = 0; space < probe.wrt.size(); ++space) {
        if (probe.inputs[probe.wrt[space]].isInout == isInout) order.push_back(space);
      }
    }
    return order;
  }

  // Makes a call of a pullback the claim of its trial, and gives that trial.
  Trial& adopt(const PullbackCall& pullback) {
    const auto [probe, index] = calls_.at(pullback.call);
    const Signature& signature = setting_.catalogue.signatures.at(probe);
    Trial& trial = callees_.at(probe).trials[index];
    Values tangents(signature.wrt.size());
    WordReader reader(pullback.results);
    for (const std::size_t space : returnOrder(probe))
      tangents[space] = reader.value(*signature.wrtTangents[space]);
    trial.seeds = {
        numbersAt(trial.outputs, WordReader(pullback.seeds).values(signature.resultTangents))};
    trial.claims = {numbersAt(trial.directions, std::move(tangents))};
    return trial;
  }

  // Extends `replacements` up to the next call that is wrong. False if there is none.
  bool correctNext(const Derivative& derivative, std::vector<Words>& replacements) {
    while (replacements.size() < derivative.pullbacks.size()) {
      const PullbackCall& pullback = derivative.pullbacks[replacements.size()];
      replacements.push_back(pullback.results);
      if (!calls_.contains(pullback.call)) continue;
      const std::size_t probe = calls_.at(pullback.call).probe;
      std::vector<Trial> one{adopt(pullback)};
      Meter& meter = callees_.at(probe).meter;
      if (one[0].firstShifts.empty()) {
        measureAll(derivative, probe);
        one = {adopt(pullback)};
      }
      meter.judge(one, {});
      Trial& trial = one[0];
      if (!trial.has(Judgement::Kind::Differs)) continue;
      std::vector<Values>& culprits = result_.culprits[probe];
      if (culprits.size() < mostCulpritInputs) culprits.push_back(trial.inputs);
      for (std::size_t i = 0; i < trial.directions.size(); ++i) {
        const Judgement& judgement = trial.judgements[0][i];
        if (judgement.kind == Judgement::Kind::Differs) trial.claims[0][i] = judgement.estimate;
      }
      const Values corrected = tangentsWith(trial.zeroInputs, trial.directions, trial.claims[0]);
      replacements.back().clear();
      for (const std::size_t space : returnOrder(probe))
        encode(corrected[space], replacements.back());
      return true;
    }
    return false;
  }

  // The differences for all calls of a rule come from one run of the driver, and are kept.
  void measureAll(const Derivative& derivative, std::size_t probe) {
    for (const PullbackCall& each : derivative.pullbacks) {
      if (calls_.contains(each.call) && calls_.at(each.call).probe == probe) adopt(each);
    }
    callees_.at(probe).meter.judge(callees_.at(probe).trials, {});
  }

  [[nodiscard]] bool agrees(std::size_t seed, const Vector& corrected) const {
    for (std::size_t i = 0; i < corrected.size(); ++i) {
      const Judgement& judgement = trial_.judgements[seed][i];
      if (judgement.kind != Judgement::Kind::Differs) continue;
      // The corrections are estimates themselves.
      const double allowed =
          std::max(std::abs(trial_.claims[seed][i] - judgement.estimate) / 10,
                   trial_.precision.tolerance * std::abs(judgement.estimate) + judgement.error);
      if (!(std::abs(corrected[i] - judgement.estimate) <= allowed)) return false;
    }
    return true;
  }

  const Setting& setting_;
  Meter& meter_;
  const Trial& trial_;
  Route route_;
  const HeldCuts& held_;
  Random& random_;
  std::map<std::size_t, Callee> callees_;  // By probe.
  std::map<std::size_t, Call> calls_;      // By their number in the trace.
  Correction result_;
};

}  // namespace

Correction correctRules(const Setting& setting, Meter& meter, const Trial& trial, Route route,
                        const HeldCuts& held, Random& random) {
  return Corrector(setting, meter, trial, route, held, random).run();
}

}  // namespace wrtcheck::gradcheck

#include "harness/package/gradcheck/examination.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "harness/package/gradcheck/correction.h"
#include "harness/package/gradcheck/evidence.h"
#include "harness/package/gradcheck/numerics/tangent_faults.h"
#include "oracles/swift/text.h"

namespace wrtcheck::gradcheck {
namespace {

using Breadth = Sampler::Breadth;
using Trials = std::vector<Trial>;

constexpr std::size_t mostSamples = 96;
constexpr std::size_t fewestSamples = 4;
constexpr std::size_t firstSamples = 12;  // Most faults show in these.
constexpr std::size_t mostConfirmations = 10;
constexpr swift::Seconds quickCall{0.1};
constexpr swift::Seconds budget{3};
constexpr std::string_view giveSamples = "give realistic inputs with --samples";

bool differs(const Trial& trial) { return trial.has(Judgement::Kind::Differs); }

// The fields whose partials are wrong, whatever their indices.
std::multiset<std::string> wrongFields(const Trial& trial) {
  std::multiset<std::string> fields;
  for (const auto& row : trial.judgements) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].kind != Judgement::Kind::Differs) continue;
      std::string path = trial.directions[i].path;
      std::erase_if(path, [](char each) { return each >= '0' && each <= '9'; });
      fields.insert(std::to_string(trial.directions[i].space) + path);
    }
  }
  return fields;
}

// In single precision, a function that no input moves at all has more likely lost its digits than
// the compiler has made up a slope.
bool mayBeAbsorbed(const Trial& trial) {
  const auto isFlat = [](const Judgement& each) { return each.estimate == 0; };
  return trial.precision.epsilon > doublePrecision.epsilon &&
         std::all_of(trial.judgements.begin(), trial.judgements.end(),
                     [&](const auto& row) { return std::all_of(row.begin(), row.end(), isFlat); });
}

bool returnsOtherValue(const Trial& trial) {
  if (trial.claims.empty() || trial.numbers.size() != trial.derivativeNumbers.size()) return false;
  for (const auto& reading : trial.readings) {
    for (const auto& [index, weight] : reading) {
      const double allowed =
          trial.precision.tolerance * (std::abs(trial.numbers[index]) + trial.sensitivity(0) / 100);
      if (std::abs(trial.numbers[index] - trial.derivativeNumbers[index]) >
          allowed + 100 * trial.precision.epsilon) {
        return true;
      }
    }
  }
  return false;
}

class Examination {
 public:
  Examination(const Setting& setting, std::size_t id)
      : setting_(setting),
        id_(id),
        probe_(setting.plan.probes[id]),
        declaration_(setting.plan.declarations[probe_.declaration]),
        signature_(setting.catalogue.signatures.at(id)),
        routes_(setting.driver.routes.at(id)),
        // The inputs of one declaration do not depend on which others there are.
        random_(setting.seed ^ swift::stableHash(declaration_.fullName + probe_.instance)),
        meter_({setting.run, signature_}, setting.customMoves, random_) {}

  Finding run(std::vector<Values> inputs) && {
    if (routes_.empty()) return skipped(setting_.driver.failures.at(id_));
    for (std::size_t i = 0; i < signature_.inputs.size(); ++i) {
      const Shape* obstacle = nullptr;
      if (canMake(*signature_.inputs[i], &obstacle)) continue;
      return skipped(fmt::format(
          "wrtcheck cannot make the {} that '{}' needs; add a differentiable function that makes "
          "one and calls this",
          typeText(setting_.outline, *obstacle), probe_.inputs[i].name));
    }
    Trials trials = gather(std::move(inputs));
    if (trials.empty()) return skipped(whyNoInput());
    for (Trial& trial : trials) meter_.chooseSeeds(trial);
    const auto split = trials.begin() + std::min<std::ptrdiff_t>(firstSamples, std::ssize(trials));
    for (Trials part : {Trials(trials.begin(), split), Trials(split, trials.end())}) {
      for (const Route route : routes_) {
        compare(part, route);
        if (!meter_.isDeterministic()) {
          return skipped(
              "it is not deterministic: two calls with one input give different results; pass "
              "its random numbers or its state as a parameter");
        }
        if (isFault(finding_.verdict)) return std::move(finding_);
      }
    }
    return conclude(trials);
  }

 private:
  Finding skipped(std::string reason) {
    finding_.verdict = Verdict::Skipped;
    finding_.reason = std::move(reason);
    finding_.evidence.reset();
    return std::move(finding_);
  }

  [[nodiscard]] std::vector<std::size_t> ownFunctions() const {
    std::vector<std::size_t> functions{declaration_.function};
    if (probe_.rule) functions.push_back(*probe_.rule);
    return functions;
  }

  void keepAccepted(std::vector<Values> inputs, Trials& trials) {
    for (std::optional<Trial>& each : meter_.prepare(std::move(inputs))) {
      if (each) trials.push_back(std::move(*each));
    }
  }

  Trials gather(std::vector<Values> given) {
    std::vector<std::string> names;
    for (const Probe::Input& input : probe_.inputs) names.push_back(input.name);
    Sampler sampler(signature_.inputs, names, setting_.calls.hintsFor(ownFunctions()), random_);
    if (given.empty()) {
      given = setting_.options.samples.inputsFor(declaration_, probe_, sampler, finding_.misfit);
      finding_.usesSamples = !given.empty();
    } else {
      // Some guesses come first, to show how large its partials usually are.
      std::generate_n(std::inserter(given, given.begin()), firstSamples,
                      [&] { return sampler.draw(Breadth::Tame); });
    }
    Trials trials;
    Session& session = meter_.session();
    session.setTimeLimit(setting_.options.callTimeLimit);
    if (!given.empty()) {
      keepAccepted(std::move(given), trials);
      return trials;
    }
    const auto guess = [&](std::size_t count, const auto& next) {
      std::vector<Values> inputs;
      std::generate_n(std::back_inserter(inputs), count, next);
      keepAccepted(std::move(inputs), trials);
    };
    // Inputs on which it loops are cheap to reject, unless it is slow on all.
    session.setTimeLimit(std::min(quickCall, setting_.options.callTimeLimit));
    guess(6, [&] { return sampler.draw(Breadth::Tame); });
    if (trials.empty() && meter_.rejections().timeouts > 0) {
      const swift::Seconds quick = session.timeLimit();
      session.setTimeLimit(setting_.options.callTimeLimit);
      guess(2, [&] { return sampler.draw(Breadth::Tame); });
      if (trials.empty()) session.setTimeLimit(quick);
    }
    std::size_t wanted = mostSamples;
    if (!trials.empty() && meter_.rejections().timeouts == 0 && session.lastCost() > quickCall / 10)
      wanted = affordable(trials.front());
    if (session.timeLimit() > quickCall) wanted = fewestSamples;
    const bool mayBeEndless = trials.empty() && meter_.rejections().timeouts > 0;
    guess(mayBeEndless ? firstSamples : wanted, [&] { return sampler.draw(Breadth::Ordinary); });
    if (!trials.empty() && meter_.rejections().timeouts == 0)
      wanted = std::min(wanted, affordable(trials.front()));
    for (int round = 0; round < 3 && trials.size() * 12 < wanted; ++round) {
      if (trials.empty() && meter_.rejections().timeouts > firstSamples) break;
      guess(200, [&] { return sampler.draw(Breadth::Wild); });
    }
    for (int round = 0; round < 3 && !trials.empty() && trials.size() * 4 < wanted * 3; ++round) {
      guess(wanted - trials.size(),
            [&] { return sampler.vary(trials[random_.below(trials.size())].inputs); });
    }
    if (trials.size() > wanted) trials.resize(wanted);
    return trials;
  }

  [[nodiscard]] std::size_t affordable(const Trial& trial) {
    const double calls =
        2.0 * static_cast<double>(std::min<std::size_t>(trial.directions.size(), 32));
    const double count = budget / (meter_.session().lastCost() * calls + swift::Seconds(1e-6));
    return std::clamp(static_cast<std::size_t>(count), fewestSamples, mostSamples);
  }

  std::string whyNoInput() {
    const Rejections& rejected = meter_.rejections();
    const std::string_view remedy = finding_.usesSamples ? "check its --samples" : giveSamples;
    if (rejected.timeouts > 0 && rejected.timeouts * 4 >= rejected.traps) {
      finding_.isEndless = true;
      return fmt::format("it does not end within {:g} s of CPU time; raise --timeout, or {}",
                         setting_.options.callTimeLimit.count(), remedy);
    }
    if (rejected.traps >= std::max(rejected.notFinite, rejected.empty)) {
      return fmt::format("it traps or throws at each input that was tried{}; {}", trapText(),
                         remedy);
    }
    if (rejected.notFinite > rejected.empty)
      return fmt::format("it is infinite or NaN at each input that was tried; {}", remedy);
    return fmt::format(
        "no input that was tried has both a number to vary and one in the result; {}", remedy);
  }

  std::string trapText() {
    const std::string& trap = meter_.session().lastTrap();
    return trap.empty() ? "" : " (" + trap + ")";
  }

  void compare(Trials& trials, Route route) {
    meter_.claim(trials, route, {});
    meter_.judge(trials, {});
    if (!meter_.isDeterministic()) return;
    std::vector<const Trial*> wrong;
    for (const Trial& trial : trials) {
      ++outcomes_[route][trial.outcome];
      if (differs(trial) && !(route == Route::Compiler && mayBeAbsorbed(trial)))
        wrong.push_back(&trial);
      if (route == routes_.front() && (differs(trial) || trial.has(Judgement::Kind::Agrees)))
        ++finding_.samples;
    }
    if (route != Route::Compiler) checkValues(trials);
    if (!isFault(finding_.verdict)) explain(wrong, route);
  }

  void checkValues(const Trials& trials) {
    const auto count = std::count_if(trials.begin(), trials.end(), returnsOtherValue);
    if (count < std::min<std::ptrdiff_t>(3, std::ssize(trials)) || count == 0) return;
    const Trial& trial = *std::find_if(trials.begin(), trials.end(), returnsOtherValue);
    finding_.verdict = Verdict::WrongDerivative;
    finding_.hasWrongValue = true;
    finding_.reason =
        fmt::format("the 'value' of {} is {}, but the function returns {}", ruleName(),
                    fmt::join(trial.derivativeNumbers, ", "), fmt::join(trial.numbers, ", "));
    finding_.evidence = evidenceOf(setting_, probe_, trial);
  }

  [[nodiscard]] std::string ruleName() const {
    return probe_.rule ? "'" + setting_.outline.functions[*probe_.rule].name + "'" : "its rule";
  }

  struct Disagreement {
    Trial trial;
    HeldCuts held;
  };

  // Leaves those that remain when each cut keeps its value as the input shifts.
  void explainByCuts(std::vector<Disagreement>& open, Route route) {
    std::set<std::size_t> passed;
    for (const Disagreement& each : open)
      passed.insert(each.trial.cuts.begin(), each.trial.cuts.end());
    const HeldCuts all(passed.begin(), passed.end());
    HeldCuts effective = all;
    std::erase_if(effective,
                  [&](std::size_t cut) { return setting_.driver.cuts[cut].isBehindRule; });
    for (const HeldCuts& held : std::set{effective, all}) {
      if (held.empty()) continue;
      Trials again;
      for (const Disagreement& each : open) {
        again.push_back(each.trial);
        again.back().firstShifts = again.back().allShifts = {};
      }
      meter_.claim(again, route, held);
      meter_.judge(again, held);
      for (std::size_t i = 0; i < open.size(); ++i) {
        if (again[i].claims.empty() || !isCloser(again[i], open[i].trial)) continue;
        if (!differs(again[i])) noteIntended(open[i].trial, route, held);
        open[i] = {std::move(again[i]), held};
      }
      std::erase_if(open, [](const Disagreement& each) { return !differs(each.trial); });
    }
  }

  static bool isCloser(const Trial& held, const Trial& plain) {
    return wrongFields(held).size() <= wrongFields(plain).size();
  }

  void noteIntended(Trial trial, Route route, const HeldCuts& held) {
    if (finding_.verdict == Verdict::Intended || ++cutConfirmations_ > mostConfirmations ||
        !meter_.confirm(trial, route, {})) {
      return;
    }
    std::vector<std::string> places;
    for (const std::size_t index : held) {
      const Cut& cut = setting_.driver.cuts[index];
      places.push_back(fmt::format("{} at {}:{}", cut.construct,
                                   setting_.outline.files[cut.file].source.name, cut.line));
    }
    finding_.verdict = Verdict::Intended;
    finding_.reason = fmt::format("the gradient differs only by what is left out on purpose: {}",
                                  fmt::join(places, ", "));
    finding_.evidence = evidenceOf(setting_, probe_, trial);
    finding_.evidence->test.clear();
  }

  void explain(const std::vector<const Trial*>& wrong, Route route) {
    std::vector<Disagreement> open;
    open.reserve(wrong.size());
    for (const Trial* trial : wrong) open.push_back({*trial, {}});
    explainByCuts(open, route);
    // Another rule's fault must not hide one in other fields.
    std::map<std::set<std::string>, std::size_t> explained;
    std::size_t confirmations = 0;
    for (auto& [trial, held] : open) {
      const std::multiset<std::string> fields = wrongFields(trial);
      std::size_t& times = explained[{fields.begin(), fields.end()}];
      if (times == 2) continue;
      if (++confirmations > mostConfirmations) return;
      if (!meter_.confirm(trial, route, held)) continue;
      const Correction correction = correctRules(setting_, meter_, trial, route, held, random_);
      const bool isOwnRule = std::any_of(
          correction.culprits.begin(), correction.culprits.end(), [&](const auto& each) {
            return setting_.plan.probes[each.first].declaration == probe_.declaration;
          });
      if (!correction.agrees || isOwnRule) return blame(trial, route, correction, isOwnRule);
      ++times;
      for (const auto& [probe, inputs] : correction.culprits) finding_.culprits[probe] = inputs;
    }
  }

  void blame(const Trial& trial, Route route, const Correction& correction, bool isOwnRule) {
    finding_.evidence = evidenceOf(setting_, probe_, trial);
    finding_.calledRules = correction.called;
    finding_.suspects = correction.uncorrected;
    for (const std::size_t index : setting_.calls.reachableFrom(ownFunctions())) {
      if (!setting_.outline.functions[index].registrations.empty() &&
          !setting_.driver.observedRules.contains(index)) {
        finding_.suspects.insert(index);
      }
    }
    finding_.culprits.clear();
    finding_.verdict = Verdict::WrongDerivative;
    const std::string_view again =
        failsOnlyAgain(trial) ? " when it is called a second time, so it is not deterministic" : "";
    if (route != Route::Compiler || isOwnRule ||
        (probe_.rule && routes_.front() == Route::Compiler)) {
      finding_.reason = fmt::format("the {} of {} is wrong{}",
                                    route == Route::Differential ? "differential" : "pullback",
                                    ruleName(), again);
    } else if (const std::optional<std::string> fault = findTangentFault(meter_, trial)) {
      finding_.reason = *fault;
    } else {
      finding_.verdict = Verdict::Compiler;
      finding_.reason = probe_.rule
                            ? fmt::format(
                                  "{} is right, but the compiler's call of it gives a wrong "
                                  "gradient{}",
                                  ruleName(), again)
                            : fmt::format(
                                  "the pullback that the compiler derives is wrong{}, and no "
                                  "hand-written rule or cut explains it",
                                  again);
    }
  }

  Finding conclude(const Trials& trials) {
    for (const Route route : routes_) {
      std::map<Outcome, std::size_t>& outcomes = outcomes_[route];
      if (outcomes[Outcome::Answered] > 0) continue;
      const bool isEndless = outcomes[Outcome::TimedOut] > 0;
      const std::string what =
          fmt::format("its derivative {} at each input at which the function itself works{}",
                      isEndless ? "does not end" : "traps", trapText());
      // Without a rule, no code of the user's is in the derivative that is not in the function.
      if (route == Route::Compiler && outcomes[Outcome::Trapped] == trials.size() &&
          trials.size() >= firstSamples && !hasCustomTangent()) {
        finding_.verdict = Verdict::Compiler;
        finding_.reason = what + ", and no hand-written rule has run";
        finding_.evidence = evidenceOf(setting_, probe_, trials.front());
        return std::move(finding_);
      }
      finding_.isEndless = isEndless;
      return skipped(fmt::format("{}; {}", what, giveSamples));
    }
    if (finding_.samples == 0) {
      return skipped(fmt::format(
          "each input that was tried is at a kink, or has a gradient that is NaN or lost in "
          "rounding; {}",
          giveSamples));
    }
    if (finding_.verdict == Verdict::Skipped) finding_.verdict = Verdict::Agrees;
    return std::move(finding_);
  }

  [[nodiscard]] bool hasCustomTangent() const {
    const auto isCustom = [&](const Shape* shape) { return meter_.customMoveIn(*shape); };
    return std::any_of(signature_.inputs.begin(), signature_.inputs.end(), isCustom) ||
           std::any_of(signature_.results.begin(), signature_.results.end(), isCustom);
  }

  const Setting& setting_;
  std::size_t id_;
  const Probe& probe_;
  const Declaration& declaration_;
  const Signature& signature_;
  const std::vector<Route>& routes_;
  Random random_;
  Meter meter_;
  Finding finding_;
  std::map<Route, std::map<Outcome, std::size_t>> outcomes_;
  std::size_t cutConfirmations_ = 0;
};

}  // namespace

Finding examine(const Setting& setting, std::size_t probe, std::vector<Values> inputs) {
  return Examination(setting, probe).run(std::move(inputs));
}

}  // namespace wrtcheck::gradcheck

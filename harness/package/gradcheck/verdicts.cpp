#include "harness/package/gradcheck/verdicts.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace wrtcheck::gradcheck {
namespace {

// The type of a closure that a rule takes without its derivative.
std::optional<Type> closureOf(const Function& rule) {
  for (const Parameter& each : rule.parameters) {
    if (each.type.kind == Type::Kind::Function && each.type.name.empty()) return each.type;
  }
  return std::nullopt;
}

// As that of a helper for clipping gradients does.
bool changesTangent(const Type& closure) { return closure.parts.front().name == "TangentVector"; }

class Judge {
 public:
  Judge(const Setting& setting, const Findings& findings)
      : setting_(setting), plan_(setting.plan), worst_(plan_.declarations.size()) {
    for (std::size_t i = 0; i < plan_.declarations.size(); ++i) {
      const Declaration& declaration = plan_.declarations[i];
      own_.push_back({placeOf(declaration.function), declaration.fullName});
      own_[i].place.name = declaration.name;
      own_[i].reason = plan_.obstacles[i];
      for (const Claim& claim : declaration.claims) {
        if (claim.rule) declarationOfRule_[*claim.rule] = i;
      }
    }
    for (const auto& [probe, reason] : setting.driver.failures) {
      const Probe& failed = plan_.probes[probe];
      if (setting.driver.routes.contains(probe) || !failed.instance.empty())
        gaps_[failed.declaration] = gapOf(failed, reason);
      std::string& own = own_[failed.declaration].reason;
      if (own.empty())
        own = reason + (failed.call.isLocal
                            ? "; a local function that captures is checked only through its callers"
                            : "; add a differentiable function that calls it");
    }
    for (const auto& [probe, finding] : findings) take(plan_.probes[probe], finding);
  }

  std::vector<Checked> run() && {
    std::vector<Checked> all = own_;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].reason.empty() && worst_[i] == nullptr)
        all[i].reason =
            "the driver has no call of it that runs; add a differentiable function that calls it";
      if (worst_[i] == nullptr) continue;
      if (isFault(all[i].verdict)) {
        passToSuspects(i, all[i]);
        passToMiscompiledCallee(i, all[i]);
        passToWitness(i, all[i]);
      } else if (all[i].verdict != Verdict::Skipped) {
        nameCulprits(i, all[i]);
      }
    }
    return all;
  }

 private:
  [[nodiscard]] Place placeOf(std::size_t index) const {
    const Function& function = setting_.outline.functions[index];
    const File& file = setting_.outline.files[function.file];
    return {function.name, file.source.name, file.lineOf(function.keyword)};
  }

  static std::string gapOf(const Probe& probe, const std::string& reason) {
    const std::string part = probe.accessor == Accessor::Set ? "its setter"
                             : probe.instance.empty()        ? "one way to call it"
                                                             : "the case " + probe.instance;
    return fmt::format("{} is not checked: {}", part, reason);
  }

  void take(const Probe& probe, const Finding& finding) {
    Checked& checked = own_[probe.declaration];
    checked.samples += finding.samples;
    checked.isEndless = checked.isEndless || finding.isEndless;
    for (const auto& [culprit, inputs] : finding.culprits)
      culprits_[probe.declaration].insert(plan_.probes[culprit].declaration);
    if (finding.verdict == Verdict::Skipped)
      gaps_[probe.declaration] = gapOf(probe, finding.reason);
    const Finding*& worst = worst_[probe.declaration];
    if (worst != nullptr && worst->verdict >= finding.verdict) return;
    worst = &finding;
    checked.verdict = finding.verdict;
    checked.reason = finding.reason;
    checked.evidence = finding.evidence;
    checked.rule = probe.rule ? std::optional(placeOf(*probe.rule)) : std::nullopt;
  }

  // The fault is another declaration's, and hides whether this one has one of its own.
  static void defer(Checked& checked, const Checked& other, std::string_view relation) {
    checked.inherits = {other.fullName};
    checked.evidence.reset();
    checked.verdict = other.verdict == Verdict::Intended ? Verdict::Intended : Verdict::Skipped;
    checked.reason = other.verdict == Verdict::Intended
                         ? fmt::format("{} {}, where {}", relation, other.fullName, other.reason)
                         : fmt::format(
                               "{} {}, whose derivative is wrong; check again once that is "
                               "corrected",
                               relation, other.fullName);
  }

  void passToSuspects(std::size_t index, Checked& checked) const {
    const Finding& finding = *worst_[index];
    std::set<std::size_t> rules = finding.calledRules;
    rules.insert(finding.suspects.begin(), finding.suspects.end());
    std::vector<std::string> unchecked;
    for (const std::size_t rule : rules) {
      const auto found = declarationOfRule_.find(rule);
      if (found == declarationOfRule_.end() || found->second == index) continue;
      const Checked& other = own_[found->second];
      const Finding* theirs = worst_[found->second];
      const bool isSuspect =
          finding.suspects.contains(rule) || (theirs != nullptr && theirs->hasWrongValue);
      if (!isSuspect) continue;
      // Rules that use each other must not pass the blame in a circle.
      const bool isMutual =
          theirs != nullptr &&
          std::any_of(theirs->suspects.begin(), theirs->suspects.end(), [&](std::size_t each) {
            return declarationOfRule_.contains(each) && declarationOfRule_.at(each) == index;
          });
      if (!isMutual &&
          (other.verdict == Verdict::WrongDerivative || other.verdict == Verdict::Intended))
        return defer(checked, other, "it calls");
      if (!finding.calledRules.contains(rule)) continue;
      const std::optional<Type> closure = closureOf(setting_.outline.functions[rule]);
      if (closure && changesTangent(*closure)) {
        return defer(checked,
                     {other.place, other.fullName, Verdict::Intended,
                      "a closure changes the gradient on purpose"},
                     "it calls");
      }
      // What a rule does with a closure has been checked for one of ours alone.
      if (other.verdict == Verdict::Skipped || closure) unchecked.push_back(other.fullName);
    }
    if (unchecked.empty() || checked.verdict != Verdict::Compiler) return;
    checked.verdict = Verdict::WrongDerivative;
    checked.reason = fmt::format(
        "the gradient is wrong, and goes through the hand-written rule of {}, which could not be "
        "checked alone",
        fmt::join(unchecked, " and "));
  }

  [[nodiscard]] bool usesDifferentialOperator(const Function& function) const {
    const std::vector<syntax::Token>& tokens = setting_.outline.files[function.file].tokens;
    const TokenRange body = function.body.value_or(TokenRange{0, 0});
    for (std::size_t i = body.begin; i + 2 < body.end; ++i) {
      const bool isOperator = tokens[i].text.starts_with("valueWith") || tokens[i].is("pullback") ||
                              tokens[i].is("gradient");
      if (isOperator && tokens[i + 1].is("(") && tokens[i + 2].is("at")) return true;
    }
    return false;
  }

  // A rule may ask the compiler for the derivative of a helper.
  void passToMiscompiledCallee(std::size_t index, Checked& checked) const {
    for (const Claim& claim : plan_.declarations[index].claims) {
      if (!claim.rule || checked.verdict != Verdict::WrongDerivative ||
          !usesDifferentialOperator(setting_.outline.functions[*claim.rule])) {
        continue;
      }
      const std::vector<std::size_t> used = setting_.calls.reachableFrom({*claim.rule});
      for (std::size_t other = 0; other < own_.size(); ++other) {
        if (own_[other].verdict == Verdict::Compiler &&
            std::count(used.begin(), used.end(), plan_.declarations[other].function) > 0) {
          return defer(checked, own_[other], "its rule differentiates");
        }
      }
    }
  }

  void passToWitness(std::size_t index, Checked& checked) const {
    const Outline& outline = setting_.outline;
    const std::optional<std::size_t> scope =
        outline.functions[plan_.declarations[index].function].scope;
    if (!scope || outline.scopes[*scope].kind != Scope::Kind::Protocol) return;
    for (std::size_t other = 0; other < own_.size(); ++other) {
      const Function& witness = outline.functions[plan_.declarations[other].function];
      if (other != index && isFault(own_[other].verdict) && witness.name == checked.place.name &&
          witness.scope &&
          setting_.types.descends(outline.scopes[*witness.scope].path,
                                  outline.scopes[*scope].path)) {
        return defer(checked, own_[other], "it is implemented by");
      }
    }
  }

  void nameCulprits(std::size_t index, Checked& checked) const {
    const Checked* intended = nullptr;
    for (const std::size_t other :
         culprits_.contains(index) ? culprits_.at(index) : std::set<std::size_t>()) {
      if (own_[other].verdict == Verdict::Intended) intended = &own_[other];
      if (own_[other].verdict != Verdict::Intended)
        checked.inherits.push_back(own_[other].fullName);
    }
    if (checked.verdict != Verdict::Agrees) return;
    if (!checked.inherits.empty()) {
      checked.reason = fmt::format(
          "its gradient is off only through {}: it agrees when that derivative is corrected",
          fmt::join(checked.inherits, " and "));
    } else if (intended != nullptr) {
      defer(checked, *intended, "it calls");
    } else {
      checked.reason = fmt::format("it agrees with numerical derivatives at {} input{}{}",
                                   checked.samples, checked.samples == 1 ? "" : "s",
                                   gaps_.contains(index) ? "; " + gaps_.at(index) : "");
    }
  }

  const Setting& setting_;
  const Plan& plan_;
  std::vector<Checked> own_;  // By its own probes alone.
  std::vector<const Finding*> worst_;
  std::map<std::size_t, std::size_t> declarationOfRule_;
  std::map<std::size_t, std::set<std::size_t>> culprits_;
  std::map<std::size_t, std::string> gaps_;
};

}  // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr auto names = std::to_array<std::string_view>(
      {"skipped", "agrees", "intended", "compiler", "wrong-derivative"});
  return names.at(static_cast<std::size_t>(verdict));
}

std::vector<Checked> verdictsOf(const Setting& setting, const Findings& findings) {
  return Judge(setting, findings).run();
}

}  // namespace wrtcheck::gradcheck

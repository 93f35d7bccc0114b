#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "generators/edit.h"
#include "harness/findings/fingerprint.h"
#include "harness/findings/summary.h"
#include "oracles/compiler/compiler.h"

// All that the engine knows of a kind of case. It never sees a tree.
namespace wrtcheck::harness {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
inline constexpr Deadline never = Deadline::max();

// The hash of one detail of a case, such as "an `inout` tuple". Cases that crash a compiler in one
// way tend to have one in common.
using Trait = std::size_t;
using Group = std::vector<std::size_t>;  // Positions in a list of cases.

class Case;
using CasePtr = std::shared_ptr<const Case>;
using Cases = std::vector<CasePtr>;

// A case never changes. One thread uses it at a time.
class Case {
 public:
  enum class Variation : std::uint8_t {
    CanonicalNames,
    Verified,           // With the SIL verifier on.
    OtherOptimization,  // -O for -Onone, and the other way round.
  };
  struct RewriteName {
    std::string_view name;
    std::string_view description;
  };

  virtual ~Case() = default;

  [[nodiscard]] virtual std::string text() const = 0;
  // The boldest first.
  [[nodiscard]] virtual std::vector<generators::Shrink<CasePtr>> shrinks(
      const std::set<generators::EditKey>& /*leftOut*/) const {
    return {};
  }
  [[nodiscard]] virtual std::vector<generators::Place> places() const { return {}; }
  [[nodiscard]] virtual std::vector<RewriteName> rewrites() const { return {}; }
  // These two give null where they do not apply.
  [[nodiscard]] virtual CasePtr rewritten(std::string_view /*rewrite*/,
                                          std::size_t /*place*/) const {
    return nullptr;
  }
  [[nodiscard]] virtual CasePtr varied(Variation /*variation*/) const { return nullptr; }

  // Whether that check has anything to compare on it.
  [[nodiscard]] virtual bool reaches(checks::Check /*check*/) const { return true; }
  // Whether it is run, and not only compiled.
  [[nodiscard]] virtual bool isRun() const { return false; }
  [[nodiscard]] virtual FeatureNames features() const { return {}; }
  // The one that a finding gets from this case, then any others that a list may have for it.
  [[nodiscard]] virtual std::vector<std::string> fingerprints(
      const checks::Symptom& symptom) const {
    return {symptom.signature};
  }
  // Adds the rules or features that the result has exercised.
  virtual void addCoverage(checks::Check /*check*/, const checks::Result& /*result*/,
                           Tally& /*tally*/) const {}
};

template <class Tree>
[[nodiscard]] std::vector<Case::RewriteName> namesOf(
    const std::vector<generators::Rewrite<Tree>>& rewrites) {
  std::vector<Case::RewriteName> names;
  names.reserve(rewrites.size());
  for (const auto& each : rewrites) names.push_back({each.name, each.description});
  return names;
}

template <class Tree>
[[nodiscard]] std::optional<Tree> applyRewrite(
    const std::vector<generators::Rewrite<Tree>>& rewrites, std::string_view name, const Tree& tree,
    std::size_t place) {
  for (const auto& each : rewrites) {
    if (each.name == name) return each.apply(tree, place);
  }
  return std::nullopt;
}

struct Failure {
  CasePtr testCase;
  checks::Check check;
  checks::Symptom symptom;
  // What it takes besides the case, as a feature for its fingerprint.
  std::optional<std::string> circumstance{};
};

// A case on its way into a batch.
struct Entry {
  CasePtr testCase;
  std::vector<Trait> hazards{};  // One for each uncured known bug that would stop the compiler.
  std::vector<checks::Check> leftOut{};  // It is not in their samples.
};

struct Bounds {
  Deadline deadline = never;  // Cases that it overtakes are inconclusive.
  // For a search: cases are tried in order, and those after the first with it may be left out.
  std::optional<checks::Symptom> sought{};
};

struct Outcome {
  checks::Result result;                        // Never Pending.
  std::shared_ptr<const Group> batch{};         // The cases that it shared a process with.
  std::optional<checks::Symptom> onBaseline{};  // If it is right, and is not there.
};

// The result of a case by itself, and all that it takes to see that again.
struct SoloRun {
  checks::Result result;
  Variant variant{};

  [[nodiscard]] const checks::Symptom* symptom() const {
    return std::get_if<checks::Symptom>(&result);
  }
};

// A failure that has shown itself alone.
struct Reproducer {
  Failure failure;
  Variant variant;
};

// One kind of case on one implementation: how it is compiled, and how it is judged. Thread-safe.
class Subject {
 public:
  virtual ~Subject() = default;

  // For each case, the outcome of each check, reached as cheaply as possible.
  [[nodiscard]] virtual std::vector<std::vector<Outcome>> examine(
      const std::vector<Entry>& entries, const std::vector<checks::Check>& checks,
      const Bounds& bounds);
  // Reached with nothing that other cases could have affected.
  [[nodiscard]] virtual SoloRun examineAlone(const CasePtr& testCase, checks::Check check) = 0;

  // The case of a stored variant. Null if it has no tree.
  [[nodiscard]] virtual CasePtr caseOf(const Variant& /*variant*/) { return nullptr; }
  [[nodiscard]] virtual SoloRun replay(const Variant& variant);
  // The cases as the one that a batch would make of them. Null if there is none.
  [[nodiscard]] virtual CasePtr join(const Cases& /*cases*/) { return nullptr; }

  // Whether it will most likely stop the compiler in a way that has often been seen.
  [[nodiscard]] virtual bool isSpent(const Entry& /*entry*/) const { return false; }
  // Whether a smaller case with the symptom `seen` still shows the bug of `original`.
  [[nodiscard]] virtual bool isSameFailure(const checks::Symptom& original,
                                           const checks::Symptom& seen) const;
  // Makes sure that the failure is the compiler's, and else turns it into an internal one.
  virtual void control(Reproducer& /*reproducer*/) {}
};

class Explorer;

// An implementation under test.
struct Target {
  std::string label;                          // Unique within a run, such as `6.2.3`.
  std::shared_ptr<swift::Compiler> compiler;  // Null for the reference.
  std::shared_ptr<Subject> signatures;
  std::shared_ptr<Subject> programs;
  std::shared_ptr<Explorer> explorer{};  // Of `programs`.

  [[nodiscard]] Subject& subjectFor(checks::Check check) const {
    return subjectOf(check) == SubjectKind::Program ? *programs : *signatures;
  }
};

// To agree is right, and so is to refuse what Swift does not claim to do.
[[nodiscard]] bool isRight(const checks::Result& result);
[[nodiscard]] bool isOutOfTime(const checks::Result& result);

// Fills in what a variant says of its result.
[[nodiscard]] SoloRun soloRun(checks::Result result, Variant variant, const std::string& label);

}  // namespace wrtcheck::harness

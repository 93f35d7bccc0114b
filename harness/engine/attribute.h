#pragma once

#include <deque>
#include <variant>

#include "harness/engine/cure.h"
#include "harness/engine/reduce.h"
#include "harness/engine/replay.h"

namespace wrtcheck::harness {

struct Known {
  const Finding* entry;
  Variant reproducer;  // As it fails on this toolchain.
};

// A Failure is what the known bugs leave unexplained: the one that was given, or its cured case.
using Attribution = std::variant<Known, Failure>;

// Whether reduction has taken all out of a case that its failure does not need.
enum class Size : std::uint8_t { AsFound, Minimal };

// The bugs that a case can meet: those of its subject, unless only checks that are left out see
// them.
struct Scope {
  SubjectKind subject;
  std::vector<checks::Check> leftOut{};
};

// The only code that excuses a failure. It holds one target against the known list, which has to
// outlive it. Thread-safe.
class Attributor {
 public:
  Attributor(const Target& target, const std::vector<Finding>& known);

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] KnownBug* bugNamed(std::string_view id);

  // A failure is known if the case holds a trigger, the bug's reproducer fails here, its twin works
  // and the cured case is right. With no cure, the trigger and the exact symptom decide; with no
  // trigger, the fingerprint.
  [[nodiscard]] Attribution attribute(Failure failure, Size size);
  // Whether the reduced case could still turn out to be known.
  [[nodiscard]] bool needsReduction(const Failure& failure);

  // The bugs of this toolchain whose triggers the case holds.
  [[nodiscard]] std::vector<KnownBug*> bugsIn(const PlacedCase& placed, const Scope& scope);
  // Those whose triggers a failing case holds, and that no experiment has shown to be absent.
  [[nodiscard]] std::vector<KnownBug*> suspectsIn(const Failure& failure);
  // The case with its triggers cured, and shrunk past those of silent bugs that have no cure.
  [[nodiscard]] PlacedCase avoiding(const PlacedCase& placed, const Scope& scope);
  // Keeps the reduction of a failure from walking into a known bug.
  [[nodiscard]] Admit admitFor(const Failure& failure);

 private:
  [[nodiscard]] PlacedCase cured(PlacedCase placed, const Scope& scope);
  [[nodiscard]] std::vector<KnownBug*> triggered(const PlacedCase& placed, const Scope& scope);
  [[nodiscard]] std::optional<Known> byCure(Failure& failure);
  [[nodiscard]] bool failsPastSilentBugs(Failure& failure);
  [[nodiscard]] std::optional<Known> bySymptom(const Failure& failure, Size size);
  [[nodiscard]] std::optional<Known> byFingerprint(const Failure& failure, Size size);

  const Target& target_;
  std::deque<KnownBug> bugs_;
  std::mutex mutex_;
  // Crashes that reduction could not part from a bug that has no cure.
  std::set<std::pair<const KnownBug*, std::string>> learnt_;
};

// What the planner is to expect of a case that holds these bugs.
[[nodiscard]] std::vector<Trait> hazardsOf(const std::vector<KnownBug*>& bugs);

}  // namespace wrtcheck::harness

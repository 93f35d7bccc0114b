#include <fmt/ranges.h>

#include <algorithm>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/engine/cure.h"
#include "harness/engine/replay.h"
#include "harness/findings/promotion.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "harness/report/text.h"
#include "harness/subjects/targets.h"

namespace wrtcheck::harness {
namespace {

constexpr swift::Seconds timeLimit{60};

// Puts on record whether the target has the bug, with a variant for each way in which it shows
// there.
void recordReplay(Finding& entry, const Target& target) {
  const Finding before = entry;
  KnownBug bug(before, target);
  if (std::holds_alternative<checks::Inconclusive>(bug.presence())) return;
  bool& isPresent = entry.versions[target.label];
  for (Variant& seen : bug.allFailures()) {
    const bool isCrash = seen.kind == checks::Kind::Crash;
    if (!isCrash && !bug.isRecorded(signatureIn(seen.fingerprint))) continue;
    isPresent = true;
    if (isCrash && entry.fingerprints.insert(seen.fingerprint).second)
      entry.variants.push_back(std::move(seen));
  }
}

// Tries the rewrites on the smallest case that the finding has. The first that heals it, or the one
// that is `wanted`, becomes a cure of the entry.
void proposeCure(const Finding& finding, const Target& target,
                 const std::optional<std::string>& wanted, Promoted& result) {
  const Variant& variant = *bestVariants(finding).front();
  Subject& subject = target.subjectFor(variant.check);
  const CasePtr failing = variant.reduced ? subject.caseOf(variant) : nullptr;
  const SoloRun run = failing ? subject.examineAlone(failing, variant.check) : SoloRun{};
  if (run.symptom() == nullptr) {
    result.notes.push_back("No cure was sought: it has no reduced tree that fails on " +
                           target.label + ".");
    return;
  }
  Finding& entry = result.entry;
  bool isCured = false;
  for (const Healing& each :
       findHealings(subject, {failing, variant.check, *run.symptom()}, SIZE_MAX, never)) {
    const Trigger trigger = proposeTrigger(each, subjectOf(variant.check));
    const bool isWanted = !isCured && (!wanted || wanted == trigger.cure);
    SoloRun twin = isWanted ? subject.examineAlone(cure(PlacedCase(failing), {&trigger}).testCase(),
                                                   variant.check)
                            : SoloRun{checks::Skipped{}};
    const bool isChosen = isRight(twin.result);
    result.notes.push_back(fmt::format("{} {} at {}. {}.", isChosen ? "Cure:" : "Also healed by",
                                       each.rewrite.name, fmt::join(trigger.facts, ", "),
                                       each.rewrite.description));
    if (!isChosen) continue;
    isCured = true;
    if (std::ranges::count(entry.triggers, trigger) == 0) entry.triggers.push_back(trigger);
    if (!entry.twin) entry.twin = std::move(twin.variant);
    if (!entry.workaround) entry.workaround = std::string(each.rewrite.description) + ".";
  }
  if (!isCured && wanted) throw InputError(fmt::format("--cure: '{}' does not heal it", *wanted));
  if (isCured) return;
  result.notes.emplace_back(entry.triggers.empty()
                                ? "No rewrite heals it, so it is known by its exact fingerprint."
                                : "No rewrite heals it. It stays new unless it holds one of the "
                                  "entry's triggers; `wrtcheck attribute` says whether it does.");
}

class PromoteCommand : public Command {
 public:
  Usage usage() override {
    return {
        "promote",
        "Copy a finding into the known list, or update an entry there",
        {{"--id", "ID", "A readable id for the new entry; the old one stays as an alias",
          &promotion_.id},
         {"--into", "ID", "Add it to this entry, as the same bug", &promotion_.into},
         {"--title", "TEXT", "What is wrong", &promotion_.title},
         {"--status", "S", "open, limitation or fixed", &status_},
         {"--fixed-in", "VERSION", "The first version without the bug", &promotion_.fixedIn},
         {"--upstream", "URL", "Where it has been reported", &promotion_.upstream},
         {"--imported", "", "It came from a report, and no campaign has found it",
          &promotion_.imported},
         {"--toolchain", "DIR", "Record whether this one has the bug; may be repeated",
          &toolchains_},
         {"--cure", "NAME",
          "The rewrite to take for its cure, or none (default: the first that heals it)", &cure_},
         {"--known", "DIR", "The known list (default: corpus/findings)", &known_},
         {"FINDING", "", "The folder of a finding, or an id in the known list", &finding_}},
        {"wrtcheck promote nightly/findings/crash-1a2b3c4d --id throwing-pullback",
         "wrtcheck promote nightly/findings/crash-5e6f7a8b --into throwing-pullback",
         "wrtcheck promote throwing-pullback --fixed-in 6.4"}};
  }

  ExitStatus run() override {
    if (status_ && !(promotion_.status = statusNamed(*status_))) {
      throw InputError(fmt::format("--status: '{}' is not open, limitation or fixed", *status_));
    }
    const Finding finding = loadNamedFinding(finding_, known_);
    const KnownList list(knownFolder(known_));
    const std::vector<Finding> known = list.findings();
    Promoted result = promote(finding, promotion_, known);
    const std::size_t variants = result.entry.variants.size();
    Interrupts interrupts;
    Judges judges;
    const ToolchainOptions options{timeLimit, interrupts.flag()};
    std::vector<Target> targets = openToolchains(foldersOfToolchains(toolchains_), options, judges);
    for (const Target& each : targets) recordReplay(result.entry, each);
    if (cure_ ? cure_ != "none" : result.addedVariants > 0) {
      if (const auto folder = swift::toolchainFolderOnPath(); folder && targets.empty())
        targets = openToolchains({*folder}, options, judges);
      const auto hasIt = std::ranges::find_if(
          targets, [&](const Target& each) { return finding.versions.contains(each.label); });
      if (hasIt != targets.end()) {
        proposeCure(finding, *hasIt, cure_, result);
      } else {
        result.notes.emplace_back("No cure was sought: give a --toolchain that has the bug.");
      }
    }
    result.addedVariants += result.entry.variants.size() - variants;
    const std::filesystem::path place = list.save(result.entry);
    for (const std::string& note : result.notes) show(stderr, "{}\n", note);
    show("{} {} ({}), with {}: {}\n", result.isNew ? "Added" : "Updated", result.entry.id,
         name(result.entry.status), counted(result.addedVariants, "new variant"), place.string());
    return ExitStatus::Clean;
  }

 private:
  std::string finding_;
  Promotion promotion_;
  std::vector<std::string> toolchains_;
  std::optional<std::string> status_;
  std::optional<std::string> cure_;
  std::optional<std::string> known_;
};

}  // namespace

std::unique_ptr<Command> promoteCommand() { return std::make_unique<PromoteCommand>(); }

}  // namespace wrtcheck::harness

#include "harness/engine/attribute.h"

#include <fmt/ranges.h>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "harness/subjects/targets.h"

namespace wrtcheck::harness {
namespace {

void printPlaces(const Case& testCase) {
  for (const generators::Place& place : testCase.places())
    show("  {}: {}\n", fmt::join(place.core, " "), fmt::join(place.facts, " "));
}

class AttributeCommand : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = targets_.options();
    std::erase_if(options, [](const Option& option) {
      return option.name == "--no-toolchain" || option.name == "--checks";
    });
    options.insert(
        options.end(),
        {{"--places", "", "List the facts of each place in a case that stays new", &places_},
         {"--cures", "", "Try every rewrite on a case that stays new", &cures_},
         {"PATH", "", "Folders of findings or of campaigns", &paths_}});
    return {"attribute",
            "Hold stored findings against the known list as it is now, and change nothing",
            options,
            {"wrtcheck attribute nightly",
             "wrtcheck attribute nightly/findings/crash-1a2b3c4d --places --cures"}};
  }

  ExitStatus run() override {
    std::vector<Finding> findings;
    for (const std::string& path : paths_) {
      const std::vector<Finding> stored = loadFindings(path);
      if (stored.empty()) throw InputError(path + ": it has no findings");
      findings.insert(findings.end(), stored.begin(), stored.end());
    }
    const std::vector<Finding> known = targets_.knownFindings();
    const std::vector<std::filesystem::path> folders = targets_.toolchainFolders();
    if (folders.size() > 1) throw InputError("--toolchain: findings are attributed on one");
    Interrupts interrupts;
    Judges judges;
    const Target target =
        openToolchains(folders, {targets_.timeLimit(), interrupts.flag()}, judges).at(0);
    Attributor attributor(target, known);
    for (const Finding& finding : findings) {
      if (findings.size() > 1 && isKnown(finding, known) && !finding.triggers.empty()) continue;
      for (std::size_t i = 0; i < finding.variants.size(); ++i) {
        show("{}/variants/{}: ", finding.id, i + 1);
        attribute(finding.variants[i], attributor);
        std::fflush(stdout);
      }
    }
    return anyNew_         ? ExitStatus::Findings
           : anyUnchecked_ ? ExitStatus::NoAnswer
                           : ExitStatus::Clean;
  }

 private:
  void attribute(const Variant& variant, Attributor& attributor) {
    Subject& subject = attributor.target().subjectFor(variant.check);
    const CasePtr stored = subject.caseOf(variant);
    if (!stored) return unchecked("it has no tree");
    const SoloRun run = subject.examineAlone(stored, variant.check);
    if (isRight(run.result)) return show("it does not fail\n");
    if (run.symptom() == nullptr) return unchecked("it gets no verdict");
    const Attribution attribution = attributor.attribute(
        {stored, variant.check, *run.symptom()}, variant.reduced ? Size::Minimal : Size::AsFound);
    if (const auto* known = std::get_if<Known>(&attribution)) {
      const bool isBack = !isExpectedOn(*known->entry, versionOf(attributor.target().label));
      anyNew_ |= isBack;
      return show("{} {}\n", isBack ? "NEW, a return of" : "known as", known->entry->id);
    }

    anyNew_ = true;
    const auto& failure = std::get<Failure>(attribution);
    show("NEW{}, {}\n", failure.testCase == stored ? "" : " after its cures",
         failure.symptom.signature);
    for (const KnownBug* bug : attributor.suspectsIn(failure))
      show("  it holds a trigger of {}\n", bug->entry().id);
    if (places_) printPlaces(*failure.testCase);
    if (!cures_) return;
    for (const Healing& each : findHealings(subject, failure, SIZE_MAX, never))
      show("  healed by {} at: {}\n", each.rewrite.name, fmt::join(each.place.facts, " "));
  }

  void unchecked(std::string_view reason) {
    anyUnchecked_ = true;
    show("not checked, {}\n", reason);
  }

  TargetArguments targets_{"1m"};
  std::vector<std::string> paths_;
  bool places_ = false;
  bool cures_ = false;
  bool anyNew_ = false;
  bool anyUnchecked_ = false;
};

}  // namespace

std::unique_ptr<Command> attributeCommand() { return std::make_unique<AttributeCommand>(); }

}  // namespace wrtcheck::harness

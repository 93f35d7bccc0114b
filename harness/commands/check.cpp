#include <fmt/ranges.h>

#include <algorithm>

#include "harness/campaign/replay.h"
#include "harness/campaign/triage.h"
#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/io/files.h"
#include "harness/report/history.h"
#include "harness/report/text.h"
#include "harness/targets/reference_target.h"

namespace wrtcheck::harness {
namespace {

// What the paths on the command line hold.
struct Inputs {
  std::vector<Finding> findings;
  std::vector<std::pair<std::string, std::shared_ptr<const Specimen>>> files;
};

Inputs readInputs(const std::vector<std::string>& paths, Judges& judges) {
  Inputs inputs;
  std::vector<std::string> sourcePaths;
  for (const std::string& path : paths) {
    std::error_code ignored;
    std::vector<Finding> stored;
    if (std::filesystem::is_directory(path, ignored)) stored = loadFindings(path);
    if (stored.empty()) sourcePaths.push_back(path);
    inputs.findings.insert(inputs.findings.end(), stored.begin(), stored.end());
  }
  for (const syntax::Source& source : readSources(sourcePaths)) {
    inputs.files.emplace_back(source.name, judges.prepare({source}, checks::Author::User));
  }
  return inputs;
}

// Prints the results for each input, and keeps track of the worst.
class Inspection {
 public:
  Inspection(const Toolchains& toolchains, Ledger& ledger, Judges& judges)
      : toolchains_(toolchains),
        ledger_(ledger),
        judges_(judges),
        triage_(toolchains, ledger, Reduction::Off) {}

  void checkFile(const std::string& name, const std::shared_ptr<const Specimen>& specimen,
                 const std::vector<checks::Check>& checks) {
    if (toolchains_.empty() || ast::firstConflict(specimen->intended, specimen->reference)) {
      checkOn(reference_, name, specimen, ReferenceTarget::checks());
      return;
    }
    for (const auto& toolchain : toolchains_) checkOn(*toolchain, name, specimen, checks);
  }

  void replayAll(const std::vector<Finding>& stored) {
    std::vector<Replayed> rows;
    std::vector<std::string> labels = labelsOf(toolchains_);
    for (const Finding& finding : stored) {
      Finding now = finding;
      now.versions = versionsWith(finding);
      const bool present = std::any_of(now.versions.begin(), now.versions.end(),
                                       [](const auto& entry) { return entry.second; });
      const bool isNew = present && !ledger_.isKnown(now);
      anyNew_ |= isNew;
      anyUnchecked_ |= now.versions.empty();
      const std::string own(referenceLabel);
      if (now.versions.contains(own) && std::count(labels.begin(), labels.end(), own) == 0) {
        labels.push_back(own);
      }
      rows.push_back({finding, std::move(now.versions), isNew});
    }
    fmt::print("{}", describeHistory(rows, labels));
  }

  [[nodiscard]] ExitStatus status() const {
    if (anyNew_) return ExitStatus::Findings;
    return anyUnchecked_ ? ExitStatus::NoAnswer : ExitStatus::Clean;
  }

 private:
  void checkOn(Target& target, const std::string& file,
               const std::shared_ptr<const Specimen>& specimen,
               const std::vector<checks::Check>& checks) {
    // Files as they were written never share a compiler, so each result is that of the file alone.
    const std::vector<Assessment> assessments = target.examine({specimen}, checks, judges_, {})[0];
    std::vector<std::string> results;
    std::string details;
    bool concluded = false;
    for (std::size_t i = 0; i < checks.size(); ++i) {
      std::string_view result = "skipped";
      if (const auto* symptom = std::get_if<Symptom>(&assessments[i])) {
        result = "disagreed";
        details += confirm(target, specimen, *symptom);
        concluded = true;
      } else if (const auto* doubt = std::get_if<checks::Inconclusive>(&assessments[i])) {
        result = "inconclusive";
        details += fmt::format("  {}: {}\n", name(checks[i]), describe(*doubt));
        // Without that, it is not known whether the compiler is right about the file.
        anyUnchecked_ |= checks[i] == checks::Check::Legality;
      } else if (std::holds_alternative<checks::Agreed>(assessments[i])) {
        result = "agreed";
        concluded = true;
      }
      results.push_back(fmt::format("{} {}", name(checks[i]), result));
    }
    anyUnchecked_ |= !concluded;
    fmt::print("{} on {}: {}\n{}", file, target.label(), fmt::join(results, ", "), details);
    std::fflush(stdout);
  }

  std::string confirm(Target& target, const std::shared_ptr<const Specimen>& specimen,
                      const Symptom& symptom) {
    const SoloResult again = target.examineAlone(specimen, symptom.check, judges_);
    std::optional<ReportedFinding> found;
    if (again.exhibit) {
      const std::string fingerprint = triage_.settle(target, *again.exhibit, judges_, never);
      ledger_.count({{fingerprint, 1}});
      found = ledger_.findingOf(fingerprint);
    }
    if (!found || !again.exhibit) {
      anyUnchecked_ = true;
      return fmt::format("  not seen again on a second try: {}\n", symptom.disagreement.title);
    }
    anyNew_ |= !found->known;
    return fmt::format("  {} finding {}: {}\n{}", found->known ? "known" : "NEW", found->finding.id,
                       found->finding.title, describeEvidence(again.exhibit->variant));
  }

  std::map<std::string, bool> versionsWith(const Finding& finding) {
    std::vector<Target*> targets;
    if (finding.versions.contains(reference_.label())) {
      targets.push_back(&reference_);
    } else {
      for (const auto& toolchain : toolchains_) targets.push_back(toolchain.get());
    }
    std::map<std::string, bool> versions;
    for (Target* target : targets) {
      const Replay replayed = replay(finding, *target, judges_);
      if (replayed.reproduces) versions[target->label()] = *replayed.reproduces;
    }
    return versions;
  }

  const Toolchains& toolchains_;
  Ledger& ledger_;
  Judges& judges_;
  Triage triage_;
  ReferenceTarget reference_;
  bool anyNew_ = false;
  bool anyUnchecked_ = false;
};

class CheckCommand : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = targets_.options();
    options.push_back({"--out", "DIR", "Store findings there", &out_});
    options.push_back(
        {"PATH", "", "Swift files, each a program; folders of them; or stored findings", &paths_});
    return {
        "check",
        "Run the checks on given files, or replay stored findings",
        options,
        {"wrtcheck check Model.swift", "wrtcheck check corpus/findings --toolchain nightly/bin"}};
  }

  ExitStatus run() override {
    Judges judges;
    const Inputs inputs = readInputs(paths_, judges);
    const std::vector<checks::Check> checks = targets_.checks();
    const swift::Seconds timeLimit = targets_.timeLimit();
    std::vector<Finding> known = targets_.knownFindings();
    Interrupts interrupts;
    const Toolchains toolchains =
        openToolchains(targets_.toolchainFolders(), timeLimit, interrupts.flag());
    const std::unique_ptr<Store> store = out_ ? std::make_unique<Store>(*out_) : nullptr;
    Ledger ledger(toolchains, std::move(known), store.get());

    if (toolchains.empty()) fmt::print("{}\n", noToolchainNotice);
    Inspection inspection(toolchains, ledger, judges);
    for (const auto& [name, specimen] : inputs.files) inspection.checkFile(name, specimen, checks);
    inspection.replayAll(inputs.findings);
    if (inspection.status() == ExitStatus::NoAnswer) {
      fmt::print("\nSome of this could not be checked.\n");
    }
    return inspection.status();
  }

 private:
  // A file may be large, or import modules that the compiler first has to build.
  TargetArguments targets_{"5m"};
  std::optional<std::string> out_;
  std::vector<std::string> paths_;
};

}  // namespace

std::unique_ptr<Command> checkCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace wrtcheck::harness

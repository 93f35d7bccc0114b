#include <fmt/ranges.h>

#include <algorithm>

#include "harness/campaign/triage.h"
#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/commands/replay_list.h"
#include "harness/io/files.h"
#include "harness/report/text.h"
#include "harness/subjects/signature/reference_subject.h"
#include "harness/subjects/targets.h"

namespace wrtcheck::harness {
namespace {

// What the paths on the command line hold.
struct Inputs {
  std::vector<Finding> findings;
  std::vector<std::pair<std::string, SignaturePtr>> files;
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
    inputs.files.emplace_back(source.name, writtenCase({source}, checks::Author::User, judges));
  }
  return inputs;
}

// Prints the results for each input, and keeps track of the worst.
class Inspection {
 public:
  Inspection(const std::vector<Target>& toolchains, const Target& reference, RunFindings& findings)
      : toolchains_(toolchains),
        reference_(reference),
        findings_(findings),
        triage_(allTargets(toolchains, reference), findings, Reduce::ToAttribute) {}

  void checkFile(const std::string& name, const SignaturePtr& file,
                 const std::vector<checks::Check>& checks) {
    const SignatureCase::Verdicts& verdicts = file->verdicts();
    if (toolchains_.empty() || ast::firstConflict(verdicts.intended, verdicts.reference)) {
      checkOn(reference_, name, file, ReferenceSubject::checks());
      return;
    }
    for (const Target& toolchain : toolchains_) checkOn(toolchain, name, file, checks);
  }

  void add(ExitStatus status) {
    anyNew_ |= status == ExitStatus::Findings;
    anyUnchecked_ |= status == ExitStatus::NoAnswer;
  }

  [[nodiscard]] ExitStatus status() const {
    if (anyNew_) return ExitStatus::Findings;
    return anyUnchecked_ ? ExitStatus::NoAnswer : ExitStatus::Clean;
  }

 private:
  void checkOn(const Target& target, const std::string& file, const CasePtr& testCase,
               const std::vector<checks::Check>& checks) {
    // Files as they were written never share a compiler, so each result is that of the file alone.
    const std::vector<Outcome> outcomes = target.signatures->examine({{testCase}}, checks, {})[0];
    std::vector<std::string> results;
    std::string details;
    bool concluded = false;
    for (std::size_t i = 0; i < checks.size(); ++i) {
      std::string_view result = "skipped";
      if (const auto* symptom = std::get_if<checks::Symptom>(&outcomes[i].result)) {
        result = "disagreed";
        details += confirm(target, {testCase, checks[i], *symptom});
        concluded = true;
      } else if (const auto* doubt = std::get_if<checks::Inconclusive>(&outcomes[i].result)) {
        result = "inconclusive";
        details += fmt::format("  {}: {}\n", name(checks[i]), describe(*doubt));
        // Without that, it is not known whether the compiler is right about the file.
        anyUnchecked_ |= checks[i] == checks::Check::Legality;
      } else if (std::holds_alternative<checks::Agreed>(outcomes[i].result)) {
        result = "agreed";
        concluded = true;
      }
      results.push_back(fmt::format("{} {}", name(checks[i]), result));
    }
    anyUnchecked_ |= !concluded;
    fmt::print("{} on {}: {}\n{}", file, target.label, fmt::join(results, ", "), details);
    std::fflush(stdout);
  }

  std::string confirm(const Target& target, const Failure& failure) {
    const Triage::Verdict verdict = triage_.settle({target, failure}, never);
    if (const auto* doubt = std::get_if<checks::Inconclusive>(&verdict)) {
      anyUnchecked_ = true;
      return fmt::format("  {}: {}\n", failure.symptom.title, describe(*doubt));
    }
    const auto [finding, known] = findings_.at(std::get<std::string>(verdict));
    findings_.setHits({{finding.id, finding.count + 1}});
    anyNew_ |= !known;
    const std::optional<Reproducer> own = isolateAlone(*target.signatures, failure);
    return fmt::format("  {} finding {}: {}\n{}", known ? "known" : "NEW", finding.id,
                       finding.title,
                       describeEvidence(own ? own->variant : finding.variants.back()));
  }

  const std::vector<Target>& toolchains_;
  const Target& reference_;
  RunFindings& findings_;
  Triage triage_;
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
    const std::vector<Finding> known = targets_.knownFindings();
    Interrupts interrupts;
    const std::vector<Target> toolchains =
        openToolchains(targets_.toolchainFolders(), {timeLimit, interrupts.flag()}, judges);
    const Target reference = referenceTarget(judges);
    const std::unique_ptr<Store> store = out_ ? std::make_unique<Store>(*out_) : nullptr;
    RunFindings findings(known, store.get());

    if (toolchains.empty()) fmt::print("{}\n", noToolchainNotice);
    Inspection inspection(toolchains, reference, findings);
    for (const auto& [name, file] : inputs.files) inspection.checkFile(name, file, checks);
    inspection.add(replayList(inputs.findings, toolchains, reference, known));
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

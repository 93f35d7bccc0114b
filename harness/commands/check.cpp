#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <map>

#include "harness/campaign/triage.h"
#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/inputs.h"
#include "harness/commands/interrupts.h"
#include "harness/commands/module_arguments.h"
#include "harness/commands/replay_list.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "harness/package/explain/render.h"
#include "harness/report/text.h"
#include "harness/subjects/signature/reference_subject.h"
#include "harness/subjects/targets.h"
#include "model/syntax/conditions.h"

namespace wrtcheck::harness {
namespace {

// One module as one target is to see it.
struct PreparedModule {
  std::string label;
  SignaturePtr testCase;
  std::map<std::string, std::string> userNames{};  // By the names that the compiler gets.
  std::vector<SourcePlace> hidden{};

  [[nodiscard]] std::string withUserNames(std::string text) const {
    for (const auto& [plain, own] : userNames) {
      for (std::size_t at = 0; (at = text.find(" " + plain + ":", at)) != std::string::npos;
           at += own.size())
        text.replace(++at, plain.size(), own);
    }
    return text;
  }
};

// An empty second file keeps a lone one from being taken for a script. The flag for that would
// also reach the programs that some checks add.
PreparedModule prepare(const Inputs& inputs, std::size_t index,
                       const std::optional<std::string>& version, bool asLibrary, Judges& judges) {
  std::vector<syntax::Source> sources = inputs.modules[index].sources;
  if (asLibrary) sources.push_back({"", ""});
  const syntax::ParseOptions options = parseOptionsOf(inputs.modules, index, version);
  const std::vector<syntax::Source> plain = withPlainNames(sources);
  PreparedModule module{inputs.labels[index],
                        writtenCase(plain, checks::Author::User, judges, options)};
  for (std::size_t i = 0; i < sources.size(); ++i) {
    module.userNames[plain[i].name] = sources[i].name;
    for (const ast::Origin origin : hiddenAttributes(sources[i], options))
      module.hidden.push_back({sources[i].name, origin.line, origin.column});
  }
  return module;
}

// Prints the results for each input, and keeps track of the worst.
class Inspection {
 public:
  Inspection(const std::vector<Target>& toolchains, const Target& reference, RunFindings& findings)
      : reference_(reference), findings_(findings), targets_(allTargets(toolchains, reference)) {}

  void check(const PreparedModule& module, const Target* toolchain,
             const std::vector<checks::Check>& checks) {
    const SignatureCase::Verdicts& verdicts = module.testCase->verdicts();
    const auto conflict = ast::firstConflict(verdicts.intended, verdicts.reference);
    if (toolchain == nullptr) {
      checkOn(reference_, module, ReferenceSubject::checks());
    } else if (!conflict) {
      checkOn(*toolchain, module, checks);
    } else {
      // We cannot hold the compiler to an answer that we are not sure of.
      checkOn(*toolchain, module, {checks::Check::Compile});
      const ast::Site& site = verdicts.subject.sites.at(*conflict);
      show("  the other checks are inconclusive: the model and the reference differ at {}:{}\n",
           module.userNames.at(site.place.file->name), site.origin.line);
      anyUnchecked_ = true;
    }
    const auto undecided = std::ranges::count_if(
        verdicts.intended.outcomes,
        [](const ast::Outcome& each) { return std::holds_alternative<ast::Undecided>(each); });
    if (undecided > 0) {
      show("  {} of {} places are beyond the model, and were not compared\n", undecided,
           verdicts.intended.outcomes.size());
    }
    if (!module.hidden.empty()) show("  {}", hiddenText(module.hidden));
    std::fflush(stdout);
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
  void checkOn(const Target& target, const PreparedModule& module,
               const std::vector<checks::Check>& checks) {
    // Files as they were written never share a compiler, so each result is that of the module
    // alone.
    const std::vector<Outcome> outcomes =
        target.signatures->examine({{module.testCase}}, checks, {})[0];
    const bool illegal = legality(module.testCase->verdicts().intended) == ast::Legality::Illegal;
    std::vector<std::string> results;
    std::string details;
    bool concluded = false;
    for (std::size_t i = 0; i < checks.size(); ++i) {
      // Without these two, it is not known that the module compiles.
      const bool essential =
          checks[i] == checks::Check::Legality || checks[i] == checks::Check::Compile;
      std::string_view result = checks[i] == checks::Check::Gradient ? "not run" : "skipped";
      if (const auto* symptom = std::get_if<checks::Symptom>(&outcomes[i].result)) {
        result = "disagreed";
        details += confirm(target, {module.testCase, checks[i], *symptom});
        concluded = true;
        if (essential && symptom->kind != checks::Kind::WrongAccept) {
          details += "  it does not compile\n";
          anyUnchecked_ = true;
        }
      } else if (const auto* doubt = std::get_if<checks::Inconclusive>(&outcomes[i].result)) {
        result = "inconclusive";
        details +=
            fmt::format("  {}: {}\n", name(checks[i]), module.withUserNames(describe(*doubt)));
        anyUnchecked_ |= essential;
      } else if (std::holds_alternative<checks::Agreed>(outcomes[i].result)) {
        result = "agreed";
        concluded = true;
        if (illegal && checks[i] == checks::Check::Legality) {
          details += "  legality: it is illegal, as expected; `wrtcheck explain` says why\n";
          anyUnchecked_ = true;
        }
      }
      results.push_back(fmt::format("{} {}", name(checks[i]), result));
    }
    anyUnchecked_ |= !concluded;
    show("{} on {}: {}\n{}", module.label, target.label, fmt::join(results, ", "), details);
  }

  std::string confirm(const Target& target, const Failure& failure) {
    // A module's flags make a target of its own, which stands in for the plain one.
    std::vector<const Target*> targets = targets_;
    std::ranges::replace_if(
        targets, [&](const Target* each) { return each->label == target.label; }, &target);
    Triage& triage =
        triages_.try_emplace(&target, targets, findings_, Reduce::ToAttribute).first->second;
    const Triage::Verdict verdict = triage.settle({target, failure}, never);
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

  const Target& reference_;
  RunFindings& findings_;
  std::vector<const Target*> targets_;
  std::map<const Target*, Triage> triages_;
  bool anyNew_ = false;
  bool anyUnchecked_ = false;
};

// A part of a target seldom compiles without the rest.
void suggestPackage(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    const std::optional<std::filesystem::path> root = packageAround(path);
    if (!root) continue;
    show("{} was compiled without the rest of its package; `wrtcheck check {}` takes it all.\n",
         path, root->string());
    return;
  }
}

class CheckCommand : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = targets_.options();
    for (const Option& option : moduleOptions(moduleOptions_)) options.push_back(option);
    options.push_back({"--out", "DIR", "Store findings there", &out_});
    options.push_back(
        {"PATH", "", "A Swift file, a module's folder, a package, or stored findings", &paths_});
    return {
        "check",
        "Run the checks on given files, or replay stored findings",
        options,
        {"wrtcheck check Model.swift", "wrtcheck check Sources/Physics -swift-version 6 -D DEBUG",
         "wrtcheck check corpus/findings --toolchain nightly/bin"}};
  }

  ExitStatus run() override {
    Judges judges;
    const std::vector<checks::Check> checks = targets_.checks();
    const swift::Seconds timeLimit = targets_.timeLimit();
    const std::vector<Finding> known = targets_.knownFindings();
    Interrupts interrupts;
    const auto folders = targets_.toolchainFolders();
    std::deque<ModuleCompiler> compilers;
    for (const auto& folder : folders) compilers.emplace_back(folder, timeLimit, interrupts.flag());
    const Inputs inputs =
        readInputs(paths_, moduleOptions_, compilers.empty() ? nullptr : &compilers.front());
    const std::vector<Target> toolchains =
        openToolchains(folders, {timeLimit, interrupts.flag()}, judges);
    const Target reference = referenceTarget(judges);
    const std::unique_ptr<Store> store = out_ ? std::make_unique<Store>(*out_) : nullptr;
    RunFindings findings(known, store.get());

    if (toolchains.empty()) show("{}\n", noToolchainNotice);
    std::map<std::pair<std::size_t, swift::Command>, Target> withFlags;
    Inspection inspection(toolchains, reference, findings);
    for (std::size_t index = 0; index < inputs.modules.size(); ++index) {
      if (!inputs.modules[index].requested) continue;
      if (toolchains.empty())
        inspection.check(prepare(inputs, index, {}, false, judges), nullptr, checks);
      for (std::size_t i = 0; i < toolchains.size(); ++i) {
        const swift::Toolchain& toolchain = toolchains[i].compiler->toolchain();
        try {
          swift::Command flags = compilers[i].flagsFor(inputs.modules, index);
          const bool asLibrary = std::erase(flags, "-parse-as-library") > 0;
          if (!flags.empty() && !withFlags.contains({i, flags})) {
            withFlags.emplace(std::pair(i, flags),
                              targetOf(toolchain, toolchains[i].label,
                                       {timeLimit, interrupts.flag(), flags}, judges));
          }
          inspection.check(prepare(inputs, index, toolchain.version, asLibrary, judges),
                           flags.empty() ? &toolchains[i] : &withFlags.at({i, flags}), checks);
        } catch (const ModuleError& error) {
          show("{} on {}: not checked: {}\n", inputs.labels[index], toolchains[i].label,
               error.what());
          inspection.add(ExitStatus::NoAnswer);
        }
      }
    }
    inspection.add(replayList(inputs.findings, toolchains, reference, known));
    if (inspection.status() == ExitStatus::NoAnswer) {
      show("\nSome of this could not be checked.\n");
      suggestPackage(paths_);
    }
    if (!inputs.modules.empty())
      show(
          "\nNo gradient was computed. `wrtcheck gradcheck PATH` checks whether they are right.\n");
    return inspection.status();
  }

 private:
  // A file may be large, or import modules that the compiler first has to build.
  TargetArguments targets_{"5m"};
  ModuleOptions moduleOptions_;
  std::optional<std::string> out_;
  std::vector<std::string> paths_;
};

}  // namespace

std::unique_ptr<Command> checkCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace wrtcheck::harness

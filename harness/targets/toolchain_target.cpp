#include "harness/targets/toolchain_target.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/batch/hearing.h"
#include "harness/targets/assess.h"
#include "harness/targets/preflight.h"
#include "model/program/feature.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::size_t longestStoredOutput = std::size_t{256} << 10U;

// Adds the compiler run that shows the symptom.
void recordRun(Exhibit& exhibit, swift::Stage stage, Dossier& dossier) {
  Variant& variant = exhibit.variant;
  const std::optional<ast::Case>& derived = exhibit.symptom.disagreement.variant;
  swift::Recipe recipe =
      swift::recipeFor(stage, derived ? Program(*derived).sources() : variant.sources);
  if (derived) {
    variant.derivedFrom = std::move(variant.sources);
    for (syntax::Source& source : variant.derivedFrom) source.name.insert(0, originPrefix);
  }
  if (const auto* observation = derived ? dossier.of(*derived, stage) : dossier.of(stage)) {
    const std::vector<std::size_t>& ends = observation->outputEnds;
    recipe.actions.resize(std::min(ends.size(), exhibit.symptom.disagreement.actions));
    const std::size_t end = ends.at(recipe.actions.size() - 1);
    variant.output = observation->output.substr(0, std::min(end, longestStoredOutput));
  }
  for (swift::Action& action : recipe.actions) {
    variant.commands.push_back(std::move(action.command));
  }
  variant.sources = std::move(recipe.sources);
  std::erase_if(variant.sources, [&](const syntax::Source& source) {
    return std::ranges::none_of(variant.commands, [&](const swift::Command& command) {
      return std::ranges::count(command, source.name) > 0;
    });
  });
}

void recordDemangling(Variant& variant, const std::string& symbol, Compiler& compiler) {
  const std::vector<swift::Command> commands = swift::demanglerCommands(symbol);
  variant.commands.insert(variant.commands.end(), commands.begin(), commands.end());
  const swift::Demangling answer = compiler.demangle({symbol}).front();
  variant.output = fmt::format("{}\n{}\n{}", answer.compact, answer.remangled, answer.output);
}

}  // namespace

ToolchainTarget::ToolchainTarget(swift::Toolchain toolchain, std::string label,
                                 swift::Seconds timeLimit, const swift::StopFlag& stop)
    : compiler_(std::move(toolchain), timeLimit, stop), label_(std::move(label)) {
  preflight(compiler_);
  const std::optional<spec::Quirks> listed = spec::quirksOf(version());
  quirks_ = listed ? *listed : probeQuirks();
}

spec::Quirks ToolchainTarget::probeQuirks() {
  Judges judges;
  spec::Quirks found;
  for (const spec::QuirkInfo& quirk : spec::allQuirks()) {
    const auto specimen = judges.prepare({{std::string(quirk.name), std::string(quirk.reproducer)}},
                                         checks::Author::User);
    Dossier dossier(specimen->program);
    hearAlone(compiler_, dossier, [&] {
      for (const checks::Check check : {checks::Check::Legality, checks::Check::Indices,
                                        checks::Check::DerivativeTypes, checks::Check::Compile}) {
        const Assessment assessment = assess(check, *specimen, {quirk.quirk}, dossier, judges);
        const auto* symptom = std::get_if<Symptom>(&assessment);
        if (symptom != nullptr &&
            (symptom->causes.contains(quirk.quirk) || symptom->bystanders.contains(quirk.quirk))) {
          found.insert(quirk.quirk);
        }
      }
    });
  }
  return found;
}

void ToolchainTarget::requireToolsFor(checks::Check check) {
  const std::scoped_lock lock(mutex_);
  if (equipped_.contains(check)) return;
  preflight(compiler_, check);
  equipped_.insert(check);
}

std::vector<std::vector<Assessment>> ToolchainTarget::examine(
    const Specimens& specimens, const std::vector<checks::Check>& checks, Judges& judges,
    const Bounds& bounds) {
  for (const checks::Check check : checks) {
    if (check != checks::Check::Gradient) requireToolsFor(check);
  }
  std::deque<Dossier> dossiers;
  for (const auto& specimen : specimens) dossiers.emplace_back(specimen->program);
  std::vector assessments(specimens.size(),
                          std::vector<Assessment>(checks.size(), checks::Pending{}));
  const auto judge = [&](std::size_t position) {
    for (std::size_t i = 0; i < checks.size(); ++i) {
      Assessment& assessment = assessments[position][i];
      if (!std::holds_alternative<checks::Pending>(assessment)) continue;
      if (bounds.sample && !isInSample(checks[i], specimens[position]->subject)) {
        assessment = checks::Skipped{};
        continue;
      }
      assessment = assess(checks[i], *specimens[position], quirks_, dossiers[position], judges);
    }
  };
  hearTogether(compiler_, dossiers, judge, bounds);
  return assessments;
}

SoloResult ToolchainTarget::examineAlone(const std::shared_ptr<const Specimen>& specimen,
                                         checks::Check check, Judges& judges) {
  requireToolsFor(check);
  Dossier dossier(specimen->program);
  Assessment assessment;
  hearAlone(compiler_, dossier,
            [&] { assessment = assess(check, *specimen, quirks_, dossier, judges); });
  SoloResult result = soloResult(specimen, std::move(assessment));
  if (result.exhibit) {
    Exhibit& exhibit = *result.exhibit;
    if (const auto stage = exhibit.symptom.disagreement.stage) recordRun(exhibit, *stage, dossier);
    if (const auto& symbol = exhibit.symptom.disagreement.symbol) {
      recordDemangling(exhibit.variant, *symbol, compiler_);
    }
  }
  return result;
}

SoloResult ToolchainTarget::runAlone(Variant variant, const checks::RightAnswer& expected) {
  requireToolsFor(checks::Check::Gradient);
  const checks::Observation seen = compiler_.observeAlone(
      swift::Stage::Program, swift::recipeOf(variant.sources, variant.commands));
  checks::Result result = judgeGradient(expected, seen);
  const auto* disagreement = std::get_if<checks::Symptom>(&result);
  if (const auto* doubt = std::get_if<checks::Inconclusive>(&result)) return {*doubt};
  if (disagreement == nullptr) return {checks::Agreed{}};
  variant.kind = disagreement->kind;
  variant.check = checks::Check::Gradient;
  variant.fingerprint = disagreement->signature;
  variant.version = label_;
  variant.expected = disagreement->expected;
  variant.observed = disagreement->observed;
  variant.output = seen.output.substr(0, longestStoredOutput);
  variant.commands.resize(seen.outputEnds.size());
  const Symptom symptom{variant.check, *disagreement};
  return {symptom, Exhibit{nullptr, symptom, std::move(variant)}};
}

SoloResult ToolchainTarget::rerun(const Variant& variant) {
  SoloResult result =
      runAlone(variant, {.output = variant.expectedOutput.value_or(""),
                         .startsWithValue = variant.kind == checks::Kind::WrongAnswer});
  // To refuse a limitation in place of crashing on it is a fix.
  const program::Features limitations =
      program::featuresNamed(variant.features) & program::Features::limitations();
  if (result.exhibit && !limitations.empty() && variant.kind != checks::Kind::WrongReject &&
      result.exhibit->variant.fingerprint.starts_with("refused: autodiff_")) {
    return {checks::Agreed{}};
  }
  // What the fingerprint adds to the signature is about the program, which is the same.
  if (result.exhibit &&
      swift::before(variant.fingerprint, beforeFeatures) == result.exhibit->variant.fingerprint) {
    result.exhibit->variant.fingerprint = variant.fingerprint;
    result.exhibit->symptom.disagreement.signature = variant.fingerprint;
  }
  return result;
}

Toolchains openToolchains(const std::vector<std::filesystem::path>& folders,
                          swift::Seconds timeLimit, const swift::StopFlag& stop) {
  Toolchains toolchains;
  std::map<std::string, int> seen;
  for (const std::filesystem::path& folder : folders) {
    swift::Toolchain toolchain = swift::openToolchain(folder, timeLimit, stop);
    std::string label = toolchain.version;
    if (const int nth = ++seen[label]; nth > 1) label += fmt::format("#{}", nth);
    toolchains.push_back(
        std::make_unique<ToolchainTarget>(std::move(toolchain), std::move(label), timeLimit, stop));
  }
  return toolchains;
}

std::vector<std::string> labelsOf(const Toolchains& toolchains) {
  std::vector<std::string> labels;
  labels.reserve(toolchains.size());
  for (const auto& toolchain : toolchains) labels.push_back(toolchain->label());
  return labels;
}

}  // namespace wrtcheck::harness

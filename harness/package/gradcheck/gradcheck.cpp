#include "harness/package/gradcheck/gradcheck.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <utility>

#include "harness/io/files.h"
#include "harness/package/gradcheck/verdicts.h"

namespace wrtcheck::gradcheck {
namespace {

// A driver limits each call itself; this is for one that has gone wrong.
constexpr swift::Seconds driverTimeLimit{1800};

std::vector<bool> chosenAmong(const std::vector<Declaration>& declarations,
                              const std::vector<std::string>& filters) {
  std::vector<bool> chosen(declarations.size(), filters.empty());
  for (const std::string& name : filters) {
    const auto isMeant = [&](const Declaration& each) { return isCalled(each, name); };
    const bool isExact = std::any_of(declarations.begin(), declarations.end(), isMeant);
    bool isFound = false;
    for (std::size_t i = 0; i < declarations.size(); ++i) {
      if (isExact ? isMeant(declarations[i])
                  : declarations[i].fullName.find(name) != std::string::npos)
        chosen[i] = isFound = true;
    }
    if (!isFound) {
      throw harness::InputError(
          fmt::format("--filter: no differentiable declaration has '{}' in its name", name));
    }
  }
  return chosen;
}

std::set<std::string> typesWithCustomMove(const Outline& outline) {
  std::set<std::string> names;
  for (const Function& each : outline.functions) {
    if (each.name != "move" || !each.scope || each.parameters.size() != 1) continue;
    const std::string& path = outline.scopes[*each.scope].path;
    names.insert(path.substr(path.rfind('.') + 1));
  }
  return names;
}

RunDriver runnerFor(const Project& project, const Options& options, const swift::StopFlag& stop) {
  return [&](std::string_view input) {
    const swift::ScratchFolder folder;
    folder.write("requests", input);
    return runCommand(options.build.toolchain, {project.executable()}, project.folder(),
                      {.timeLimit = driverTimeLimit, .input = folder.path() / "requests"}, stop);
  };
}

Findings examineAll(const Setting& setting, const std::vector<std::size_t>& probes) {
  std::vector<Finding> found(probes.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < probes.size(); i = next++) {
      const Declaration& declaration =
          setting.plan.declarations[setting.plan.probes[probes[i]].declaration];
      setting.options.onProgress(
          fmt::format("Checking {} of {}: {}", i + 1, probes.size(), declaration.fullName));
      found[i] = examine(setting, probes[i]);
    }
  };
  std::vector<std::future<void>> workers;
  while (workers.size() < setting.options.jobs)
    workers.push_back(std::async(std::launch::async, work));
  for (std::future<void>& worker : workers) worker.get();
  Findings findings;
  for (std::size_t i = 0; i < probes.size(); ++i) findings[probes[i]] = std::move(found[i]);
  return findings;
}

// A rule may be wrong only at inputs that a caller has found.
void examineCulprits(const Setting& setting, Findings& findings) {
  std::set<std::size_t> done;
  for (bool isChanged = true; std::exchange(isChanged, false);) {
    Culprits open;
    for (const auto& [probe, finding] : findings)
      open.insert(finding.culprits.begin(), finding.culprits.end());
    for (auto& [probe, inputs] : open) {
      Finding& own = findings[probe];
      if (own.verdict > Verdict::Agrees || !done.insert(probe).second) continue;
      Finding again = examine(setting, probe, std::move(inputs));
      again.samples += own.samples;
      if (again.verdict >= own.verdict) own = std::move(again);
      isChanged = true;
    }
  }
}

// A sample that fits no overload is a mistake, and must not be passed over.
void requireSamplesFit(const Plan& plan, const Findings& findings) {
  std::map<std::string, std::string> misfits;
  std::set<std::string> fitted;
  for (const auto& [probe, finding] : findings) {
    const std::string& name = plan.declarations[plan.probes[probe].declaration].name;
    if (!finding.misfit.empty()) misfits.emplace(name, finding.misfit);
    if (finding.usesSamples && finding.misfit.empty()) fitted.insert(name);
  }
  for (const auto& [name, misfit] : misfits) {
    if (!fitted.contains(name)) throw harness::InputError(misfit);
  }
}

Outline outlineOf(Project& project) {
  Outline outline;
  addStandardLibrary(outline);
  try {
    for (const ProjectFile& file : project.files()) addFile(outline, file.source, file.module);
  } catch (const syntax::ParseError&) {
    // The compiler may have better words for it.
    requireBuilds(project);
    throw;
  }
  return outline;
}

// With a filter, only rules are needed beside the chosen declarations: they may be to blame.
void keepNeededClaims(std::vector<Declaration>& declarations, const std::vector<bool>& chosen) {
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    if (!chosen[i])
      std::erase_if(declarations[i].claims, [](const Claim& claim) { return !claim.rule; });
  }
}

}  // namespace

struct Checker::Built {
  const Options& options;
  std::unique_ptr<Project> project;
  Outline outline = outlineOf(*project);
  TypeTable types{outline};
  std::vector<bool> chosen{};
  Plan plan{};
  Driver driver{};
  RunDriver run{};
  Catalogue catalogue{};
};

Checker::Checker(const std::string& path, const Options& options, const swift::StopFlag& stop) {
  options.onProgress("Reading " + path);
  // NOLINTNEXTLINE(modernize-make-unique): clang 14 cannot make an aggregate that way.
  built_ = std::unique_ptr<Built>(new Built{options, openProject(path, options.build, stop)});
  Built& it = *built_;
  std::vector<Declaration> declarations = findDeclarations(it.outline, it.types);
  if (declarations.empty()) {
    requireBuilds(*it.project);
    return;
  }
  options.samples.requireKnownNames(declarations);
  it.chosen = chosenAmong(declarations, options.filters);
  keepNeededClaims(declarations, it.chosen);
  it.plan = planProbes(it.outline, it.types, std::move(declarations));
  it.driver = buildDriver(*it.project, it.outline, it.types, it.plan, options.onProgress);
  it.run = runnerFor(*it.project, options, stop);
  it.catalogue = describeProbes(it.run, it.plan);
}

Checker::~Checker() = default;

Results Checker::run(std::uint64_t seed) const {
  const auto& [options, project, outline, types, chosen, plan, driver, runDriver, catalogue] =
      *built_;
  const Setting setting{options,
                        seed,
                        outline,
                        types,
                        plan,
                        driver,
                        catalogue,
                        runDriver,
                        CallGraph(outline),
                        typesWithCustomMove(outline)};
  Results results{options.build.toolchain.version};
  std::vector<std::size_t> probes;
  for (std::size_t id = 0; id < plan.probes.size(); ++id) {
    if (catalogue.signatures.contains(id)) probes.push_back(id);
  }
  Findings findings = examineAll(setting, probes);
  requireSamplesFit(plan, findings);
  examineCulprits(setting, findings);

  std::vector<Checked> all = verdictsOf(setting, findings);
  // A rule that spoils a chosen declaration is reported with it.
  std::set<std::string> inherited;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (chosen[i]) inherited.insert(all[i].inherits.begin(), all[i].inherits.end());
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    Checked& checked = all[i];
    if (!chosen[i] && !inherited.contains(checked.fullName)) continue;
    if (!catalogue.signatures.contains(presenceProbe(plan, i))) {
      ++results.hidden;
      continue;
    }
    if (checked.verdict == Verdict::Compiler && options.attribute) {
      options.onProgress("Looking for the known bug in " + checked.fullName);
      const Attribution found = options.attribute({project->files(), options.build, checked});
      checked.known = found.known;
      if (!found.known) checked.reason += "; " + found.doubt;
    }
    if (const auto unread = project->unreadDependencies();
        checked.verdict == Verdict::Compiler && !checked.known && !unread.empty()) {
      checked.reason += fmt::format(" (the rules in {} were not seen)", fmt::join(unread, ", "));
    }
    results.declarations.push_back(std::move(checked));
  }
  return results;
}

Results check(const std::string& path, const Options& options, const swift::StopFlag& stop) {
  return Checker(path, options, stop).run(options.seed);
}

}  // namespace wrtcheck::gradcheck

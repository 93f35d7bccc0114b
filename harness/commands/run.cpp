#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <set>

#include "harness/campaign/campaign.h"
#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/commands/jobs.h"
#include "harness/engine/baseline.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "harness/report/block_coverage.h"
#include "harness/report/progress.h"
#include "harness/report/text.h"
#include "harness/subjects/targets.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;

fs::path freshOutFolder() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%d-%H%M%S", localtime_r(&now, &local));
  for (int attempt = 1;; ++attempt) {
    fs::path folder = fs::path("wrtcheck-out") / stamp.data();
    if (attempt > 1) folder += fmt::format("-{}", attempt);
    std::error_code error;  // The store reports it.
    if (fs::create_directories(folder, error) || error) return folder;
  }
}

// In the order of their names.
Corpus readCorpus(const fs::path& folder) {
  std::error_code error;
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.is_regular_file()) files.insert(entry.path());
  }
  if (files.empty()) {
    throw InputError(fmt::format("--corpus {}: {}", folder.string(),
                                 error ? error.message() : "it has no files"));
  }
  Corpus corpus;
  for (const fs::path& file : files) corpus.push_back(readFile(file));
  return corpus;
}

std::string digestOf(const Corpus& corpus) {
  std::string digest;
  for (const std::string& input : corpus)
    digest = fmt::format("{:016x}", swift::stableHash(digest.append(input)));
  return digest;
}

// Counts from different set-ups would add up to nothing meaningful.
void requireSameSetup(const Setup& stored, const Setup& wanted, const fs::path& out) {
  std::string difference;
  if (stored.seed != wanted.seed) {
    difference = fmt::format("seed {}", stored.seed);
  } else if (stored.shard != wanted.shard) {
    difference = fmt::format("shard {}/{}", stored.shard.index, stored.shard.count);
  } else if (stored.toolchains != wanted.toolchains) {
    difference = fmt::format("toolchains {}", fmt::join(labelsUnderTest(stored), ", "));
  } else if (!stored.builds.empty() && stored.builds != wanted.builds) {
    difference = fmt::format("another build of Swift: {}", fmt::join(stored.builds, "; "));
  } else if (stored.baseline != wanted.baseline) {
    difference = stored.baseline.empty() ? "no baseline" : "the baseline " + stored.baseline;
  } else if (stored.frontendFlags != wanted.frontendFlags) {
    difference = "other -Xfrontend flags";
  } else if (stored.corpus != wanted.corpus) {
    difference = stored.corpus.empty() ? "no corpus" : "another corpus";
  } else if (stored.requiredFeatures != wanted.requiredFeatures ||
             stored.excludedFeatures != wanted.excludedFeatures) {
    difference = "other features";
  } else if (stored.checks != wanted.checks) {
    difference = "other checks";
  } else {
    return;
  }
  throw InputError(fmt::format(
      "{} holds a campaign with {}. Repeat its options to resume it, or give another --out",
      out.string(), difference));
}

std::string describeSetup(const Setup& setup, unsigned jobs, const fs::path& out) {
  const std::string subject =
      setup.toolchains.empty()
          ? std::string(noToolchainNotice)
          : fmt::format("Testing Swift {}{}{}.", fmt::join(setup.toolchains, ", "),
                        setup.baseline.empty() ? "" : " against ", setup.baseline);
  return fmt::format("{} Seed {}, {}, results in {}", subject, setup.seed, counted(jobs, "job"),
                     out.string());
}

std::string statusLine(const Summary& summary, const Underway& underway,
                       const std::vector<Target>& toolchains, const RunFindings& findings) {
  std::uint64_t processes = 0;
  for (const Target& toolchain : toolchains) processes += toolchain.compiler->effort().processes;
  const auto [fresh, all] = findings.sizes();
  const auto seconds = static_cast<std::uint64_t>(summary.seconds);
  const std::uint64_t failures = underway.failures;
  return fmt::format("{}:{:02}  {}, {}, {}{}", seconds / 60, seconds % 60,
                     counted(summary.tally.cases + underway.cases, "case"),
                     counted(processes, "compiler run"), countFindings(fresh, all),
                     failures > 0 ? ", " + grouped(failures) + " to triage" : "");
}

void attachProbes(const std::vector<Target>& toolchains) {
  for (const Target& each : toolchains) {
    try {
      each.compiler->attachProbe();
    } catch (const swift::NoCoverage& reason) {
      show(stderr, "Swift {} runs without coverage and feedback: {}.\n", each.label, reason.what());
    }
  }
}

// `before` has the counts that do not speak for this run.
ExitStatus conclude(const Summary& summary, const Tally& before,
                    const std::vector<ReportedFinding>& findings, const fs::path& out,
                    bool cutShort) {
  const Setup& setup = summary.setup;
  show("{}{}", describeCoverage(summary), describeFindings(findings, out));
  if (setup.toolchains.size() > 1) show("{}", describeVersions(findings, setup.toolchains));
  if (cutShort) show("\nStopped early. To resume, repeat it with --out {}", out.string());
  const std::optional<std::string> unchecked = untested(summary, before);
  if (unchecked) show("\nNothing was checked on {}.", *unchecked);
  const std::optional<std::string> broken = reasonForDistrust(summary);
  if (broken) show("\n{}", *broken);
  const std::string origin =
      setup.corpus.empty() ? fmt::format("seed {}", setup.seed) : "the corpus";
  show("\n{} of {} in {:.0f} s ({:.0f} CPU-seconds): {}. Results are in {}\n",
       counted(summary.tally.cases, "case"), origin, summary.seconds, summary.cpuSeconds,
       countFindings(findings), out.string());
  if (setup.toolchains.empty()) show("{}\n", noToolchainNotice);

  if (!findings.empty() && !findings.front().known) return ExitStatus::Findings;
  return unchecked || broken ? ExitStatus::NoAnswer : ExitStatus::Clean;
}

class RunCommand : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options{
        {"--seed", "N", "Which cases (default: random)", &seed_},
        {"--cases", "N", "Run exactly the first N cases", &cases_},
        {"--corpus", "DIR", "Run the cases of a corpus of the fuzz targets rules or mangling",
         &corpus_},
        {"--time", "TIME",
         "Stop after this long (default: 1m, or no limit with --cases or --corpus)", &time_},
        {"--jobs", "N", "Workers (default: one for each core)", &jobs_},
        {"--out", "DIR", "Where results go; an earlier run there is resumed", &out_},
        {"--no-reduce", "", "Store findings as they were generated", &noReduce_},
        {"--feedback", "", "Keep the programs that reach new code of the compiler, and mutate them",
         &feedback_},
        {"--no-feedback", "", "Run without the coverage probe too", &noFeedback_},
        {"--baseline", "DIR", "Report only what this toolchain gets right, with no known list",
         &baseline_},
        {"--Xfrontend", "FLAG", "Or -Xfrontend: a flag for the compilers under test; repeatable",
         &frontendFlags_},
        {"--shard", "I/N", "Run only every Nth case, starting with the Ith", &shard_}};
    for (Option& option : features_.options()) options.push_back(std::move(option));
    for (Option& option : targets_.options()) options.push_back(std::move(option));
    return {"run",
            "Test Swift compilers with generated cases, and store what they get wrong",
            options,
            {"wrtcheck run --time 10m --out nightly",
             "wrtcheck run --checks gradient --features optionals,loops --without throws",
             "wrtcheck run --baseline main/bin --toolchain my-branch/bin --time 10m",
             "wrtcheck run --toolchain old/bin --toolchain new/bin --seed 7 --cases 100000"}};
  }

  ExitStatus run() override {
    CampaignOptions options = campaignOptions();
    const std::optional<swift::Seconds> time = duration();
    Setup setup{.shard = parseShard(shard_),
                .checks = targets_.checks(),
                .corpus = digestOf(options.corpus),
                .requiredFeatures = features_.selection().required.names(),
                .excludedFeatures = features_.selection().excluded.names()};
    // A corpus has choices for signatures only.
    if (corpus_ && std::erase(setup.checks, checks::Check::Gradient) > 0 &&
        targets_.namesChecks()) {
      throw InputError(
          "--corpus: its cases are signatures, which the check `gradient` does not take");
    }
    const swift::Seconds timeLimit = targets_.timeLimit();
    const std::vector<Finding> known =
        baseline_ ? std::vector<Finding>{} : targets_.knownFindings();
    Interrupts interrupts;
    Judges judges;
    std::vector<Target> toolchains = openToolchains(
        targets_.toolchainFolders(), {timeLimit, interrupts.flag(), frontendFlags_}, judges);
    setup.toolchains = labelsOf(toolchains);
    setup.frontendFlags = frontendFlags_;
    for (const Target& each : toolchains) setup.builds.push_back(each.compiler->toolchain().build);
    if (baseline_) {
      if (toolchains.empty())
        throw InputError("--baseline and --no-toolchain contradict each other");
      const Target baseline = openToolchains(foldersOfToolchains({*baseline_}, "--baseline"),
                                             {timeLimit, interrupts.flag()}, judges)[0];
      setup.baseline = baseline.compiler->toolchain().build;
      for (Target& each : toolchains) each = againstBaseline(each, baseline);
    }

    const Store store(out_ ? fs::path(*out_) : freshOutFolder());
    const Summary start = startingPoint(setup, store);
    RunFindings findings(known, &store);
    show("{}\n", describeSetup(start.setup, options.jobs, store.folder()));
    if (start.tally.cases > 0) show("Resuming after {}.\n", counted(start.tally.cases, "case"));
    std::fflush(stdout);

    if (!noFeedback_) attachProbes(toolchains);
    std::optional<Progress> progress(std::in_place);
    options.onTick = [&](const Summary& now, const Underway& underway) {
      progress->update(statusLine(now, underway, toolchains, findings));
    };
    options.onFinding = [&](const ReportedFinding& found) {
      progress->note(fmt::format("{} {}: {}", found.known ? "known" : "NEW  ", found.finding.id,
                                 found.finding.title));
    };
    if (time) options.deadline = Clock::now() + std::chrono::ceil<Clock::duration>(*time);
    Campaign campaign(start, options, toolchains, judges, findings, store, interrupts.flag());
    const auto finish = [&] {
      progress.reset();
      const Summary end = campaign.summary();
      for (const swift::BlockCoverage& each : campaign.coverage()) show("\n{}\n", summarize(each));
      return conclude(end, options.cases ? Tally{} : start.tally, findings.all(end.tally),
                      store.folder(), interrupts.flag());
    };
    try {
      campaign.run();
    } catch (const std::exception&) {
      finish();
      throw;
    }
    return finish();
  }

 private:
  [[nodiscard]] std::optional<swift::Seconds> duration() const {
    if ((cases_ || corpus_) && !time_) return std::nullopt;
    return parseDuration("--time", time_.value_or("1m"));
  }

  [[nodiscard]] CampaignOptions campaignOptions() const {
    if (out_ && out_->empty()) throw InputError("--out: the name of the folder is empty");
    if (feedback_ && noFeedback_)
      throw InputError("--feedback and --no-feedback contradict each other");
    Corpus corpus = corpus_ ? readCorpus(*corpus_) : Corpus{};
    const std::optional<std::uint64_t> cases =
        corpus_ ? std::min<std::uint64_t>(cases_.value_or(UINT64_MAX), corpus.size()) : cases_;
    return {.cases = cases,
            .corpus = std::move(corpus),
            .jobs = jobsFrom(jobs_),
            .reduce = noReduce_ ? Reduce::ToAttribute : Reduce::Always,
            .guidance = feedback_ ? Guidance::Corpus : Guidance::None};
  }

  [[nodiscard]] Summary startingPoint(Setup setup, const Store& store) const {
    const std::optional<Summary> stored = store.summary();
    setup.seed = seed_ ? *seed_ : stored ? stored->setup.seed : randomSeed();
    if (!stored) return {setup};
    if (!stored->parts.empty()) {
      throw InputError(
          store.folder().string() +
          " holds merged results. Resume its shards and merge them again, or give another --out");
    }
    // The cases of a finding that has gone would never be run again.
    static_cast<void>(loadResults(store.folder()));
    // A campaign keeps the checks that were the default when it began.
    std::vector<checks::Check> earlier = setup.checks;
    std::erase(earlier, checks::Check::Gradient);
    if (!targets_.namesChecks() && stored->setup.checks == earlier) setup.checks = earlier;
    requireSameSetup(stored->setup, setup, store.folder());
    return *stored;
  }

  TargetArguments targets_{"10s"};
  FeatureArguments features_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> cases_;
  std::optional<std::string> corpus_;
  std::optional<std::string> time_;
  std::optional<std::uint64_t> jobs_;
  std::optional<std::string> out_;
  std::optional<std::string> baseline_;
  std::vector<std::string> frontendFlags_;
  bool noReduce_ = false;
  bool noFeedback_ = false;
  bool feedback_ = false;
  std::string shard_ = "0/1";
};

}  // namespace

std::unique_ptr<Command> runCommand() { return std::make_unique<RunCommand>(); }

}  // namespace wrtcheck::harness

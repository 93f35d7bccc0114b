#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/commands.h"
#include "harness/commands/verdict.h"
#include "harness/findings/merge.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "harness/report/text.h"

namespace wrtcheck::harness {
namespace {

// Only what can be made again from the inputs is ever replaced.
void requireReplaceable(const Store& store, const Results& merged) {
  const std::optional<Summary> stored = store.summary();
  const std::string out = store.folder().string();
  if (stored ? stored->parts.empty() : !store.findings().empty() || !store.coverage().empty()) {
    throw InputError(
        fmt::format("--out {}: it holds results of its own; give another folder", out));
  }
  if (!stored) return;
  const auto wouldLose = [&](const std::string& what) {
    return InputError(fmt::format(
        "--out {}: it holds {}, which would be lost. To keep that, give this folder as an input "
        "and another as --out",
        out, what));
  };
  for (const Part& old : stored->parts) {
    const auto covers = [&](const Part& each) {
      return areOneSeries(each.setup, old.setup) && each.setup.shard == old.setup.shard &&
             each.cases >= old.cases;
    };
    if (std::ranges::none_of(merged.summary.parts, covers)) throw wouldLose(describe(old.setup));
  }
  for (const std::string& id : store.listedIds()) {
    if (!hasFinding(merged, id)) throw wouldLose("the finding " + id);
  }
}

class MergeCommand : public Command {
 public:
  Usage usage() override {
    return {"merge",
            "Join the results of shards, toolchains or nights into one folder",
            {{"--out", "DIR", "A new folder, or that of an earlier merge", &out_},
             {"--expect", "N", "How many campaigns there should be", &expected_},
             {"DIR", "", "The --out of a run, or of another merge", &folders_}},
            {"wrtcheck merge nightly/shard-* --out nightly/all",
             "wrtcheck merge results/* --expect 12 --out all"}};
  }

  ExitStatus run() override {
    if (out_.empty()) throw InputError("--out: give the folder for the merged results");
    std::vector<NamedResults> campaigns;
    for (const std::string& folder : folders_) {
      // A pattern may match the folder of the last merge too.
      if (std::error_code ignored; std::filesystem::equivalent(folder, out_, ignored)) continue;
      if (isInside(out_, folder) || isInside(folder, std::filesystem::path(out_) / "findings")) {
        throw InputError(fmt::format(
            "--out {}: that would write into {}, and an input is never changed", out_, folder));
      }
      campaigns.push_back({folder, loadResults(folder)});
    }
    Results merged = merge(std::move(campaigns));
    if (expected_) merged.summary.expectedParts = *expected_;
    const Store store(out_);
    requireReplaceable(store, merged);
    store.replace(merged);

    const std::vector<std::string>& toolchains = merged.summary.setup.toolchains;
    show("{}", describeFindings(merged.findings, out_));
    if (toolchains.size() > 1) show("{}", describeVersions(merged.findings, toolchains));
    show("\n");
    return announceVerdict(
        merged,
        fmt::format("Merged {} into {}", counted(merged.summary.parts.size(), "campaign"), out_));
  }

 private:
  std::vector<std::string> folders_;
  std::string out_;
  std::optional<std::uint64_t> expected_;
};

}  // namespace

std::unique_ptr<Command> mergeCommand() { return std::make_unique<MergeCommand>(); }

}  // namespace wrtcheck::harness

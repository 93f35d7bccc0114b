#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "harness/findings/finding.h"
#include "model/signature/rule.h"
#include "oracles/swift/coverage/blocks.h"

namespace wrtcheck::harness {

struct Counts {
  std::uint64_t agreed = 0;
  std::uint64_t disagreed = 0;
  std::uint64_t inconclusive = 0;
  std::uint64_t skipped = 0;
  std::uint64_t items = 0;  // The symbols, types or declarations of the cases that agreed.

  void add(const Counts& other);
  [[nodiscard]] std::uint64_t conclusive() const { return agreed + disagreed; }
};
using CountsByCheck = std::map<checks::Check, Counts>;

// How often an implementation agreed that a rule holds, and that it is broken.
struct Coverage {
  std::uint64_t passed = 0;
  std::uint64_t broken = 0;
};

// What some cases have come to.
struct Tally {
  std::uint64_t cases = 0;
  std::map<std::string, CountsByCheck> counts{};  // By the label of the implementation.
  std::map<ast::Rule, Coverage> rules{};
  std::map<std::string, std::uint64_t> doubts{};    // Why checks were inconclusive.
  std::map<std::string, std::uint64_t> features{};  // How many of the programs had each.
  // For each feature, those later in the alphabet that some program had together with it.
  std::map<std::string, std::set<std::string>> pairs{};
  std::map<std::string, std::uint64_t> hits{};  // By the id of the finding.
  // How often the baseline or the known list expected a failure that did not come, by its title.
  std::map<std::string, std::uint64_t> fixes{};
  std::uint64_t cured = 0;    // Cases from which known bugs were cured before they were compiled.
  std::uint64_t mutants = 0;  // Cases whose program was made from the corpus.

  void add(const Tally& other);
};

struct Shard {
  std::uint64_t index = 0;  // It has the case numbers that leave this remainder.
  std::uint64_t count = 1;
  bool operator==(const Shard&) const = default;
};

// What has to stay the same for a campaign to be resumed.
struct Setup {
  std::uint64_t seed = 0;
  Shard shard{};
  std::vector<checks::Check> checks{};
  std::vector<std::string> toolchains{};  // Their labels; none when the reference is under test.
  std::string
      corpus{};  // A digest of the fuzzer's inputs that are run in place of the seed's cases.
  std::set<std::string> requiredFeatures{};  // Of programs.
  std::set<std::string> excludedFeatures{};
  std::vector<std::string> builds{};  // Of the toolchains, if they are on record.
  std::string baseline{};             // The build that they are held against, if there is one.
  std::vector<std::string> frontendFlags{};
};

// One of the campaigns that a merged one is made of.
struct Part {
  Setup setup{};
  std::uint64_t cases = 0;
  bool checked = false;  // Something was concluded on each of its toolchains.
};

// Disjoint ranges, from the first of each to just past its last.
using Ranges = std::map<std::uint64_t, std::uint64_t>;

// The state of a campaign, apart from its findings.
struct Summary {
  Setup setup{};
  Tally tally{};
  Ranges done{};  // Positions in the shard's sequence of cases.
  double cpuSeconds = 0;
  double seconds = 0;
  std::map<std::string, double> foundAfter{};  // Seconds into the campaign, by the finding's id.
  double ownCpuSeconds = 0;                    // Of `cpuSeconds`, without the toolchains'.
  std::uint64_t peakBytes = 0;
  std::vector<Part> parts{};  // None unless it has been merged.
  std::uint64_t expectedParts = 0;
  double batchCpuSeconds = 0;  // Of the toolchains' time, in batches that ran to their end.
  // Failures that the last run had no time to attribute. Their cases are not done.
  std::uint64_t unsettled = 0;
};

inline constexpr std::string_view referenceLabel = "reference";

// The labels of the toolchains, or that of the reference if there are none.
[[nodiscard]] std::vector<std::string> labelsUnderTest(const Setup& setup);
[[nodiscard]] Counts countsOf(const Tally& tally, const std::string& label, checks::Check check);

// At least 1: a finding is stored at once, and its hits are counted with their whole block.
[[nodiscard]] std::uint64_t hitsOf(const Tally& tally, const std::string& id);

struct ReportedFinding {
  Finding finding;
  bool known = false;
};

// A program that was the first to reach some block of a compiler.
struct CorpusEntry {
  std::string source;
  std::string tree;
};
// By name. That starts with the time of its discovery, so the rarest come last.
using FeedbackCorpus = std::map<std::string, CorpusEntry>;

// All that the folder of a campaign holds.
struct Results {
  Summary summary;
  std::vector<ReportedFinding> findings;  // New ones first, then by id.
  std::vector<swift::BlockCoverage> coverage{};
  FeedbackCorpus corpus{};
};

// By its id or an alias.
[[nodiscard]] bool hasFinding(const Results& results, const std::string& id);
// The label of an implementation on which no check has come to a conclusion since `before`.
[[nodiscard]] std::optional<std::string> untested(const Summary& summary, const Tally& before = {});
// Says so if a check has concluded nothing of many cases, or if failures were left unsettled.
[[nodiscard]] std::optional<std::string> reasonForDistrust(const Summary& summary);
// Its parts, or itself as the only one.
[[nodiscard]] std::vector<Part> partsOf(const Summary& summary);
// Whether the two differ in their shard at most.
[[nodiscard]] bool areOneSeries(const Setup& left, const Setup& right);
// Such as "shard 1/4 of seed 7 on 6.2.3".
[[nodiscard]] std::string describe(const Setup& setup);
// Sentences that say why a lack of findings would prove nothing.
[[nodiscard]] std::vector<std::string> gapsIn(const Summary& summary);
[[nodiscard]] std::size_t countNew(const std::vector<ReportedFinding>& findings);

}  // namespace wrtcheck::harness

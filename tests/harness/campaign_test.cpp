#include "harness/campaign/campaign.h"

#include <gtest/gtest.h>

#include "harness/io/files.h"
#include "harness/subjects/signature/reference_subject.h"
#include "oracles/swift/scratch.h"

namespace wrtcheck::harness {
namespace {

using Fault = std::function<void(ast::Outcome&)>;

Reference referenceWith(const Fault& fault) {
  return [fault, sound = shippedReference()](const ast::Subject& subject) {
    ast::Verdict verdict = sound(subject);
    for (ast::Outcome& outcome : verdict.outcomes) fault(outcome);
    return verdict;
  };
}

void forgetsWrtOrder(ast::Outcome& outcome) {
  const auto* illegal = std::get_if<ast::Illegal>(&outcome);
  if (illegal != nullptr && illegal->violations[0].rule == ast::Rule::WrtOrder) {
    outcome = ast::Legal{};
  }
}

void dropsLastResult(ast::Outcome& outcome) {
  if (auto* legal = std::get_if<ast::Legal>(&outcome)) {
    for (ast::Differentiation& function : legal->functions) {
      if (function.resultIndices.size() > 1) function.resultIndices.pop_back();
    }
  }
}

struct Stored {
  Summary summary;
  std::vector<Finding> findings;  // As read back from the store.
};

Stored runWithoutToolchain(const std::filesystem::path& out, CampaignOptions options,
                           const Reference& reference, Shard shard = {}) {
  const std::vector<Target> none;
  const std::vector<Finding> known;
  Judges judges(reference);
  const Store store(out);
  RunFindings findings(known, &store);
  swift::StopFlag stop{false};
  const Summary fresh{{.seed = 1, .shard = shard, .checks = ReferenceSubject::checks()}};
  Campaign(store.summary().value_or(fresh), std::move(options), none, judges, findings, store, stop)
      .run();
  return {store.summary().value_or(fresh), store.findings()};
}

TEST(Campaign, CatchesEachFaultPlantedInTheReferenceOnce) {
  for (const auto& [fault, check] : {std::pair(&forgetsWrtOrder, checks::Check::Legality),
                                     {&dropsLastResult, checks::Check::Indices}}) {
    const swift::ScratchFolder out;
    const Stored outcome =
        runWithoutToolchain(out.path(), {.cases = 800, .jobs = 2}, referenceWith(fault));
    ASSERT_EQ(outcome.findings.size(), 1);
    const Finding& finding = outcome.findings[0];
    const Variant& variant = finding.variants.at(0);
    EXPECT_EQ(variant.kind, checks::Kind::Internal);
    EXPECT_EQ(variant.check, check);
    EXPECT_TRUE(variant.reduced);
    EXPECT_LT(variant.sources.at(0).text.size(), 250) << variant.sources.at(0).text;
    EXPECT_EQ(finding.count, countsOf(outcome.summary.tally, "reference", check).disagreed);
  }
}

TEST(Campaign, CountsTheSameWhetherResumedShardedOrParallel) {
  const swift::ScratchFolder out;
  const Reference reference = referenceWith(dropsLastResult);
  const auto run = [&](const char* name, std::uint64_t cases, unsigned jobs, Shard shard = {}) {
    return runWithoutToolchain(out.path() / name, {.cases = cases, .jobs = jobs}, reference, shard);
  };
  const Stored whole = run("whole", 901, 1);
  const Stored start = run("resumed", 300, 1);
  const Stored resumed = run("resumed", 901, 3);
  const Stored even = run("even", 901, 1, {0, 2});
  const Stored odd = run("odd", 901, 1, {1, 2});

  EXPECT_EQ(whole.summary.tally.cases, 901);
  EXPECT_EQ(resumed.summary.tally.cases, 901);
  EXPECT_EQ(even.summary.tally.cases + odd.summary.tally.cases, 901);
  const Finding& finding = whole.findings.at(0);
  EXPECT_EQ(resumed.findings.at(0).count, finding.count);
  EXPECT_EQ(even.findings.at(0).count + odd.findings.at(0).count, finding.count);
  EXPECT_EQ(odd.findings.at(0).id, finding.id);
  ASSERT_EQ(resumed.findings.at(0).variants.size(), 1);
  EXPECT_EQ(resumed.findings[0].variants[0].sources[0].text,
            start.findings.at(0).variants[0].sources[0].text);
}

TEST(Campaign, TakesItsCountsFromTheSummaryAfterAKill) {
  const swift::ScratchFolder out;
  const Reference reference = referenceWith(dropsLastResult);
  Finding finding = runWithoutToolchain(out.path(), {.cases = 300}, reference).findings.at(0);
  const std::uint64_t hits = finding.count;
  finding.count += 5;
  Store(out.path()).save(finding);
  EXPECT_EQ(loadResults(out.path()).findings.at(0).finding.count, hits);
  EXPECT_EQ(runWithoutToolchain(out.path(), {.cases = 300}, reference).findings.at(0).count, hits);
}

TEST(Schedule, HandsOutTheGapsFirst) {
  Schedule schedule({{0, 10}, {15, 20}}, 30);
  EXPECT_EQ(schedule.remaining(), 15);
  for (const Block expected : {Block{10, 15}, Block{20, 28}, Block{28, 30}, Block{}}) {
    const Block block = schedule.take(8);
    EXPECT_EQ(std::pair(block.first, block.end), std::pair(expected.first, expected.end));
  }
}

TEST(Store, RefusesASecondRunAndALaterFormat) {
  const swift::ScratchFolder out;
  const Store store(out.path());
  EXPECT_THROW(Store{out.path()}, InputError);
  out.write("summary.json", R"({"format": 2})");
  try {
    static_cast<void>(store.summary());
    FAIL();
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("format 2"), std::string::npos) << error.what();
  }
}

}  // namespace
}  // namespace wrtcheck::harness

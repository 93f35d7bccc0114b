#include <gtest/gtest.h>

#include <cstring>

#include "harness/findings/formats.h"
#include "harness/findings/merge.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/report/pages/common.h"
#include "harness/report/pages/markup.h"
#include "harness/report/pages/pages.h"
#include "harness/report/text.h"
#include "oracles/swift/text.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

using swift::mentions;

ReportedFinding sample(const std::string& id, const std::string& fingerprint,
                       const std::string& version = "6.2.3") {
  const Variant variant{.kind = checks::Kind::Crash,
                        .fingerprint = fingerprint,
                        .version = version,
                        .sources = {{"case.swift", "func " + id + "() {}\n"}},
                        .commands = {{"cat", "case.swift"}},
                        .reduced = true};
  return {{.id = id,
           .title = id,
           .fingerprints = {fingerprint},
           .versions = {{version, true}},
           .count = 2,
           .variants = {variant}}};
}

NamedResults shardWith(Shard shard, std::vector<ReportedFinding> findings,
                       const std::string& version = "6.2.3") {
  Summary summary{
      {.seed = 7, .shard = shard, .checks = {checks::Check::Legality}, .toolchains = {version}}};
  summary.tally.cases = summary.tally.counts[version][checks::Check::Legality].agreed = 10;
  summary.cpuSeconds = 0.1 * static_cast<double>(shard.index + 1);
  return {"shard", {summary, std::move(findings)}};
}

std::string textOf(const Results& results) {
  return summaryJson(results.summary, results.findings, {}) + htmlReport(results);
}

TEST(Merging, IgnoresOrderAndCopies) {
  const std::vector<NamedResults> shards{shardWith({0, 3}, {sample("a", "x")}),
                                         shardWith({1, 3}, {sample("b", "x")}),
                                         shardWith({2, 3}, {sample("c", "y")})};
  const Results merged = merge(shards);
  EXPECT_EQ(merged.summary.tally.cases, 30);
  EXPECT_EQ(gapsIn(merged.summary).size(), 0);
  ASSERT_EQ(merged.findings.size(), 2);
  EXPECT_EQ(merged.findings[0].finding.count, 4);
  EXPECT_EQ(merged.findings[0].finding.aliases, std::set<std::string>{"b"});
  EXPECT_EQ(textOf(merge({shards[2], shards[0], shards[1], shards[0]})), textOf(merged));
  EXPECT_EQ(textOf(merge({{"all", merged}})), textOf(merged));
}

TEST(Merging, RefusesToCountCasesTwice) {
  for (const Shard other : {Shard{0, 2}, Shard{1, 4}}) {
    EXPECT_THROW(
        static_cast<void>(merge({shardWith({0, 2}, {}), shardWith(other, {sample("a", "x")})})),
        InputError);
  }
}

TEST(Merging, JoinsToolchainsAndLooksForTheShardsOfEach) {
  ReportedFinding known = sample("a", "x", "6.10");
  known.known = true;
  NamedResults idle = shardWith({1, 2}, {}, "6.10");
  idle.results.summary.tally = {};
  const Results merged =
      merge({shardWith({0, 2}, {sample("a", "y")}), shardWith({0, 2}, {known}, "6.10"), idle});
  EXPECT_EQ(merged.summary.setup.toolchains, (std::vector<std::string>{"6.2.3", "6.10"}));
  EXPECT_EQ(gapsIn(merged.summary),
            (std::vector<std::string>{"Nothing was checked in shard 1/2 of seed 7 on 6.10.",
                                      "Missing: shard 1/2 of seed 7 on 6.2.3."}));
  EXPECT_FALSE(merged.findings.at(0).known);
  EXPECT_EQ(merged.findings[0].finding.variants.size(), 2);
}

TEST(Merging, KeepsTwoBugsApartThatOneProgramHasTheFeaturesOf) {
  const Results merged =
      merge({shardWith({0, 2}, {sample("a", "wrong | with a, b")}),
             shardWith({1, 2}, {sample("b", "wrong | with a"), sample("c", "wrong | with b")})});
  ASSERT_EQ(merged.findings.size(), 2);
  EXPECT_EQ(merged.findings[0].finding.aliases, std::set<std::string>{"a"});
  EXPECT_EQ(merged.findings[1].finding.id, "c");
}

TEST(Merging, InStagesGivesTheSameBugs) {
  const NamedResults a = shardWith({0, 3}, {sample("aa", "wrong | with a")});
  const NamedResults b = shardWith({1, 3}, {sample("bb", "wrong | with b")});
  const NamedResults both = shardWith({2, 3}, {sample("c", "wrong | with a, b")});
  EXPECT_EQ(merge({a, {"later", merge({b, both})}}).findings.size(), 2);
}

TEST(Merging, KeepsTheGapsOfItsInputs) {
  Results partial = merge({shardWith({}, {})});
  partial.summary.expectedParts = 3;
  EXPECT_EQ(gapsIn(merge({{"partial", partial}}).summary),
            std::vector<std::string>{"Only 1 of 3 campaigns are here."});

  NamedResults first = shardWith({0, 2}, {});
  NamedResults second = shardWith({1, 2}, {});
  first.results.summary.setup.builds = {"one"};
  second.results.summary.setup.builds = {"another"};
  EXPECT_EQ(gapsIn(merge({first, second}).summary).size(), 2);

  Summary doubtful = shardWith({}, {}).results.summary;
  doubtful.setup.checks.push_back(checks::Check::Gradient);
  doubtful.tally.counts["6.2.3"][checks::Check::Gradient].inconclusive = 10;
  EXPECT_EQ(gapsIn(doubtful),
            std::vector<std::string>{"Every case of gradient was inconclusive on 6.2.3."});
}

TEST(Merging, ReplacesADamagedMergeAndItsReportButLosesNoFinding) {
  const testing::Desk desk;
  Store(desk.path() / "with").replace(shardWith({}, {sample("a", "x")}).results);
  Store(desk.path() / "without").replace(shardWith({}, {}).results);
  ASSERT_EQ(desk.run({"merge", "with", "--out", "all"}).code, 1);
  ASSERT_EQ(desk.run({"report", "all"}).code, 1);
  EXPECT_TRUE(mentions(desk.run({"merge", "without", "--out", "all"}).err,
                       "the finding a, which would be lost"));
  std::filesystem::remove(desk.path() / "all/findings/a/variants/1/case.swift");
  EXPECT_EQ(desk.run({"merge", "with", "--out", "all"}).code, 1);
  EXPECT_EQ(loadResults(desk.path() / "all").findings.size(), 1);
  EXPECT_FALSE(std::filesystem::exists(desk.path() / "all/report.html"));
}

TEST(Summaries, TakeNeitherAnEarlierNightNorOneGoodCheckForAnAnswer) {
  using enum checks::Check;
  Summary summary{.setup = {.checks = {Legality, Gradient}, .toolchains = {"9"}}};
  summary.tally.counts["9"][Legality].agreed = 5;
  EXPECT_EQ(untested(summary), std::nullopt);
  EXPECT_EQ(untested(summary, summary.tally), "9");
  summary.tally.counts["9"][Gradient].inconclusive = 100;
  EXPECT_EQ(reasonForDistrust(summary), "Every case of gradient was inconclusive on 9.");
  summary.tally.counts["9"][Gradient].agreed = 1;
  EXPECT_EQ(reasonForDistrust(summary), std::nullopt);
  summary.unsettled = 2;
  EXPECT_TRUE(mentions(reasonForDistrust(summary).value_or(""), "Time ran out on 2 failures"));
  EXPECT_EQ(gapsIn(summary).size(), 1);
}

TEST(Reports, KeepTextAsText) {
  EXPECT_EQ(escaped("<a b=\"&\">\x1b\xff\xc0\x80\xed\xa0\x80\u00e9"),
            "&lt;a b=&quot;&amp;&quot;&gt;\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\u00e9");
  EXPECT_EQ(highlighted("let x \"<\\"),
            R"(<span class="keyword">let</span> x <span class="literal">&quot;&lt;\</span>)");
  const std::string tag = "<blink>";
  Results results = shardWith({}, {sample(tag, tag, tag)}, tag).results;
  Variant& variant = results.findings[0].finding.variants[0];
  variant.expected = variant.observed = variant.output = variant.commands[0][1] = tag;
  results.summary.tally.doubts[tag] = 1;
  EXPECT_FALSE(mentions(htmlReport(results), tag));
  EXPECT_FALSE(mentions(junitReport(results), tag));
  EXPECT_TRUE(mentions(markdownReport(results), "Observed: `<blink>`"));
}

TEST(Reports, HaveAScriptThatWritesTheSourceAsItIs) {
  Variant variant = sample("a", "x").finding.variants[0];
  variant.sources[0] = {variant.commands[0][1] = "it's $(x).swift",
                        "$HOME `id` \\\nSWIFT\nSWIFT_\n"};
  const testing::Desk desk;
  desk.write("script", "export TMPDIR=.\n" + reproducingScript(variant));
  EXPECT_EQ(desk.start("/bin/sh", {"script"}).out, variant.sources[0].text);
  variant.commands = {{"swift-demangle", "$s1m"}};
  EXPECT_TRUE(mentions(describeEvidence(variant), "swift-demangle '$s1m'\n"));
}

TEST(Reports, AreGreenOnlyIfSomethingWasCheckedAndNothingIsNew) {
  const testing::Desk desk;
  const auto reportOn = [&](const Results& results) {
    Store(desk.path() / "out").replace(results);
    const int status = desk.run({"report", "out"}).code;
    return std::pair(
        status,
        std::string(swift::before(
            swift::after(swift::after(desk.read("out/junit.xml"), "<testsuite "), " failures="),
            " time")));
  };
  Results results = shardWith({}, {sample("a", "x")}).results;
  EXPECT_EQ(reportOn(results), std::pair(1, std::string(R"("1" errors="0" skipped="0")")));
  results.findings[0].known = true;
  EXPECT_EQ(reportOn(results), std::pair(0, std::string(R"("0" errors="0" skipped="1")")));
  results.summary.tally = {};
  EXPECT_EQ(reportOn(results), std::pair(3, std::string(R"("0" errors="1" skipped="2")")));
  EXPECT_TRUE(mentions(desk.read("out/summary.md"), "Nothing was checked on 6.2.3"));

  std::filesystem::remove_all(desk.path() / "out/findings/a");
  EXPECT_TRUE(mentions(desk.run({"report", "out"}).err, "is damaged"));
}

TEST(Reports, SayWhatToDoAboutAKnownBug) {
  Results results = shardWith({}, {sample("a", "x")}).results;
  results.findings[0].known = true;
  Finding& finding = results.findings[0].finding;
  finding.cause = "Its cause.";
  finding.workaround = "Its workaround.";
  finding.upstream = "https://example.com/1";
  for (const auto report : {htmlReport, junitReport, markdownReport}) {
    for (const char* part : {"Its cause.", "Its workaround.", "https://example.com/1"})
      EXPECT_TRUE(mentions(report(results), part)) << part;
  }
  finding.upstream = "javascript:alert(1)";
  EXPECT_FALSE(mentions(htmlReport(results), "href=\"javascript"));
}

TEST(Reports, FitJenkinsAndGitLab) {
  Results results = shardWith({}, {sample("a", "x")}).results;
  results.findings[0].finding.title = "Its title";
  const std::string xml = junitReport(results);
  EXPECT_EQ(swift::before(swift::after(xml, "<testsuites "), ">"),
            R"(name="wrtcheck" tests="2" failures="1" errors="0")");
  EXPECT_TRUE(mentions(xml, "<failure message=\"Its title\">Its title\n")) << xml;
}

TEST(StoredCounts, AreRefusedIfTheyAreNegativeOrFractions) {
  const testing::Desk desk;
  Store(desk.path() / "out").replace(shardWith({}, {sample("a", "x")}).results);
  for (const auto& [file, key] : {std::pair("out/summary.json", "\"cases\": "),
                                  {"out/summary.json", "\"agreed\": "},
                                  {"out/findings/a/finding.json", "\"count\": "}}) {
    const std::string sound = desk.read(file);
    for (const char* lead : {"-", "0."}) {
      desk.write(file, std::string(sound).insert(sound.rfind(key) + std::strlen(key), lead));
      const swift::ProcessResult result = desk.run({"report", "out"});
      EXPECT_EQ(result.code, 2) << key << lead;
      EXPECT_TRUE(mentions(result.err, file)) << result.err;
    }
    desk.write(file, sound);
  }
}

TEST(Terminals, GetNoControlBytes) {
  const testing::Desk desk;
  const std::string escape = "\x1b[2J\r\x07\xc2\x9b";
  Results results = shardWith({}, {sample("a", "x")}).results;
  Finding& finding = results.findings[0].finding;
  finding.title = finding.variants[0].observed = finding.variants[0].sources[0].text = escape;
  Store(desk.path() / "in").replace(results);
  std::filesystem::create_directory(desk.path() / "bin");
  desk.writeScript("bin/swift-frontend", "echo '" + escape + "' >&2; exit 1");
  for (const auto& arguments :
       std::vector<std::vector<std::string>>{{"merge", "in", "--out", "out"},
                                             {"known", "in/findings/a"},
                                             {"run", "--toolchain", "bin"}}) {
    const swift::ProcessResult result = desk.run(arguments);
    EXPECT_TRUE(mentions(result.out + result.err, "\uFFFD[2J\uFFFD\uFFFD\uFFFD")) << arguments[0];
    EXPECT_EQ((result.out + result.err).find_first_of("\x1b\r\x07"), std::string::npos)
        << arguments[0];
  }
}

}  // namespace
}  // namespace wrtcheck::harness

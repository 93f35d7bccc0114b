#include <fmt/format.h>

#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

// Stores a finding as a run would, under run/findings/.
void storeCrash(const testing::Desk& desk, const std::string& id, const std::string& fingerprint) {
  const Variant variant{.kind = checks::Kind::Crash,
                        .fingerprint = fingerprint,
                        .version = "9.1",
                        .sources = {{"case.swift", "func culprit() {}\n"}},
                        .commands = {{"swift-frontend", "-typecheck", "case.swift"}},
                        .provenance = Provenance{1, 2}};
  Store(desk.path() / "run")
      .save({id, "Title", Finding::Status::Open, {fingerprint}, {{"9.1", true}}, 3, {variant}});
}

swift::ProcessResult promote(const testing::Desk& desk, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"promote", "--known", "known"});
  return desk.run(arguments);
}

TEST(Promote, AddsMergesAndUpdatesWithoutLosingAnything) {
  const testing::Desk desk;
  storeCrash(desk, "crash-1", "crash: one");
  storeCrash(desk, "crash-2", "crash: two");
  EXPECT_EQ(promote(desk, {"run/findings/crash-1", "--id", "nice", "--title", "Nice"}).code, 0);
  desk.write("known/nice/finding.json",
             "{\"mine\": 7," + desk.read("known/nice/finding.json").substr(1));
  EXPECT_EQ(promote(desk, {"run/findings/crash-2", "--into", "nice"}).code, 0);
  EXPECT_EQ(promote(desk, {"run/findings/crash-2"}).code, 0);
  EXPECT_EQ(
      promote(desk, {"crash-1", "--fixed-in", "9.2", "--upstream", "https://example.com/1"}).code,
      0);

  const std::vector<Finding> known = loadFindings(desk.path() / "known");
  ASSERT_EQ(known.size(), 1U);
  const Finding& entry = known.front();
  EXPECT_EQ(entry.title, "Nice");
  EXPECT_EQ(entry.aliases, (std::set<std::string>{"crash-1", "crash-2"}));
  EXPECT_EQ(entry.fingerprints, (std::set<std::string>{"crash: one", "crash: two"}));
  EXPECT_EQ(entry.variants.size(), 2U);
  EXPECT_EQ(entry.count, 6U);
  EXPECT_EQ(entry.upstream, "https://example.com/1");
  EXPECT_TRUE(isExpectedOn(entry, "9.1"));
  EXPECT_FALSE(isExpectedOn(entry, "9.10-dev"));
  EXPECT_TRUE(swift::mentions(desk.read("known/nice/finding.json"), "\"mine\": 7"));
}

TEST(Promote, RefusesWhatWouldConfuseTheList) {
  const testing::Desk desk;
  storeCrash(desk, "crash-1", "crash: one");
  storeCrash(desk, "crash-2", "crash: two");
  storeCrash(desk, "crash-3", "crash: one");
  ASSERT_EQ(promote(desk, {"run/findings/crash-1"}).code, 0);
  const std::string before = desk.read("known/crash-1/finding.json");
  const std::vector<std::pair<std::vector<std::string>, std::string>> table{
      {{"crash-1", "--id", "other"}, "permanent"},
      {{"run/findings/crash-2", "--id", "crash-1"}, "taken"},
      {{"run/findings/crash-2", "--id", "../up"}, "--id"},
      {{"run/findings/crash-2", "--into", "absent"}, "absent"},
      {{"run/findings/crash-3"}, "--into crash-1"},
      {{"crash-1", "--status", "closed"}, "closed"},
      {{"crash-1", "--fixed-in", "soon"}, "soon"},
      {{"crash-1", "--upstream", "123"}, "no link"},
      {{"run"}, "OUT/findings/ID"}};
  for (const auto& [arguments, cause] : table) {
    const swift::ProcessResult result = promote(desk, arguments);
    EXPECT_EQ(result.code, 2) << cause;
    EXPECT_TRUE(swift::mentions(result.err, cause)) << result.err;
  }
  EXPECT_EQ(loadFindings(desk.path() / "known").size(), 1U);
  EXPECT_EQ(desk.read("known/crash-1/finding.json"), before);
}

TEST(KnownList, ReadsAnEntryWithOnlyTheFirstKeys) {
  const testing::Desk desk;
  storeCrash(desk, "old", "crash: one");
  desk.write(
      "run/findings/old/finding.json",
      R"({"format": 1, "id": "old", "title": "", "status": "fixed", "fingerprints": [], "versions": {"9.1": true}})");
  const Finding finding = loadFindings(desk.path() / "run/findings/old").at(0);
  EXPECT_FALSE(finding.imported);
  EXPECT_FALSE(isExpectedOn(finding, "9.1"));
  EXPECT_EQ(finding.signatureScheme, 1);
}

TEST(KnownList, NamesTheFileOfABadTrigger) {
  const testing::Desk desk;
  storeCrash(desk, "bad", "crash: one");
  const std::string rest = desk.read("run/findings/bad/finding.json").substr(1);
  for (const std::string trigger : {R"({"subject": "poem", "facts": ["a"]})",
                                    R"({"subject": "program", "facts": []})", R"({"facts": 3})"}) {
    desk.write("run/findings/bad/finding.json",
               fmt::format(R"({{"triggers": [{}],{})", trigger, rest));
    const swift::ProcessResult result = desk.run({"run", "--known", "run/findings"});
    EXPECT_EQ(result.code, 2) << trigger;
    EXPECT_TRUE(swift::mentions(result.err, "bad/finding.json")) << result.err;
  }
}

using KnownListOnSwift = testing::RealSwift;

TEST_F(KnownListOnSwift, SaysWhereABugCameWentAndCameBack) {
  const testing::Desk desk;
  const std::string version = swift::openToolchain(folder, testing::patience, stop).version;
  for (const std::string name : {"good", "bad", "worse"}) {
    std::filesystem::create_directory(desk.path() / name);
    desk.writeScript(
        name + "/swift-frontend",
        std::string(name == "good" ? "" : "grep -qs culprit case.swift && exit 134\n") +
            "exec \"$REAL_FRONTEND\" \"$@\"");
  }
  storeCrash(desk, "crash-1", "crash: one");
  ASSERT_EQ(promote(desk, {"run/findings/crash-1"}).code, 0);
  // The words of its row, and the exit status.
  const auto check = [&](const std::vector<std::string>& toolchains) {
    std::vector<std::string> arguments{"check", "known", "--known", "known"};
    for (const std::string& each : toolchains)
      arguments.insert(arguments.end(), {"--toolchain", each});
    const swift::ProcessResult result = desk.run(arguments);
    std::string row;
    for (const auto word :
         swift::split(swift::before(swift::after(result.out, "crash-1"), "\n"), ' ')) {
      if (!word.empty()) row += std::string(word) + " ";
    }
    return row + std::to_string(result.code);
  };
  // A crash that is not on record may be a regression that merely stops the reproducer.
  EXPECT_EQ(check({"bad"}), "? fails in another way open new 1");
  Finding older = loadFindings(desk.path() / "known").at(0);
  older.id = "older";
  older.versions = {{version, true}};
  older.fingerprints = {"crash: no message and no stack dump"};
  const std::filesystem::path place = KnownList(desk.path() / "known").save(older);
  EXPECT_EQ(check({"bad"}), "? not checked open 0");
  std::filesystem::remove_all(place);
  const std::string stored = desk.read("known/crash-1/finding.json");
  const std::size_t at = stored.find("\"crash: one\"");
  desk.write("known/crash-1/finding.json",
             std::string(stored).insert(at, "\"crash: no message and no stack dump\", "));
  EXPECT_EQ(check({"good", "bad"}), "no yes " + version + "#2 still there open 0");
  EXPECT_EQ(check({"bad", "good"}), "yes no " + version + " fixed open 0");
  EXPECT_EQ(check({"bad", "good", "worse"}), "yes no yes " + version + " back again open 0");
  ASSERT_EQ(promote(desk, {"crash-1", "--fixed-in", "5.9"}).code, 0);
  EXPECT_EQ(check({"bad"}), "yes back again fixed in 5.9 new 1");
  ASSERT_EQ(promote(desk, {"crash-1", "--fixed-in", "99"}).code, 0);
  EXPECT_EQ(check({"bad"}), "yes still there fixed in 99 0");

  desk.write("known/crash-1/finding.json", stored);
  const auto recorded = [&](const std::string& toolchain) {
    EXPECT_EQ(promote(desk, {"crash-1", "--toolchain", toolchain}).code, 0);
    const Finding entry = loadFindings(desk.path() / "known").at(0);
    return std::pair(entry.versions.at(version), entry.fingerprints.size());
  };
  EXPECT_EQ(recorded("good"), std::pair(false, std::size_t{1}));
  EXPECT_EQ(recorded("bad"), std::pair(true, std::size_t{2}));
}

}  // namespace
}  // namespace wrtcheck::harness

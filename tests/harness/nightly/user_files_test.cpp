#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <random>

#include "harness/io/files.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;
using swift::mentions;
using Words = std::vector<std::string>;

Words shardCommand(const std::string& out, std::uint64_t cases) {
  return {"run",
          "--seed",
          "1",
          "--checks",
          "legality",
          "--known",
          "none",
          "--no-reduce",
          "--no-feedback",
          "--timeout",
          "60s",
          "--shard",
          out == "a" ? "1/2" : "2/2",
          "--out",
          out,
          "--cases",
          std::to_string(cases)};
}

// Takes turns with wrtcheck in one folder, and marks all that it writes.
class User {
 public:
  User(const testing::Desk& desk, std::uint32_t seed) : desk_(desk), random_(seed) {}

  Words nextCommand() {
    const std::string finding = pick(entriesOf(pick({"a/findings", "b/findings"})));
    return pick<Words>(
        {shardCommand(pick({"a", "b"}), cases_ += 4),
         {"merge", "a", "b", "--out", pick({"all", "all", "mine", "a/all"})},
         {"merge", "a", "b", "--out", "all"},
         {"report", pick({"a", "all"})},
         {"report", "b", "--out", "mine"},
         {"promote", finding, "--known", "list", "--cure", "none", "--fixed-in", pick({"7", "8"})},
         {"export", finding, "--no-toolchain", "--out", pick({"mine", "all"})},
         {"reduce", "input.swift", "--test", "test", "-o",
          pick({"mine/small.swift", "a/small.swift"})}});
  }

  void act() {
    const std::string mark = fmt::format("mark {}.", marks_.size());
    const std::string folder = pick({"a", "all", "mine", "list"});
    Words entries = entriesOf(folder);
    fs::path path = folder;
    // Down to a file, or to a folder in which to make one.
    while (!entries.empty() && random_() % 5 != 0) entries = entriesOf(path = pick(entries));
    if (!fs::is_regular_file(desk_.path() / path)) {
      fs::create_directories(desk_.path() / path);
      path /= pick({"summary.md", "report.html", "junit.xml", "small.swift", "lit.cfg.py",
                    "notes.txt", ".notes.tmp", ".summary.json.tmp"});
    }
    std::string text = desk_.read(path);
    if (path.extension() != ".json") {
      text += "\n// " + mark + "\n";
    } else if (path.filename() == "finding.json" && random_() % 2 == 0) {
      text.insert(text.find("\"title\": \"") + 10, mark);
    } else {
      text.insert(1, fmt::format("\"{}\": 1,", mark));
    }
    desk_.write(path, text);
    marks_.emplace_back(path, mark);
  }

  [[nodiscard]] Words losses() const {
    Words lost;
    for (const auto& [path, mark] : marks_) {
      if (!mentions(desk_.read(path), mark)) lost.push_back(path);
    }
    return lost;
  }

 private:
  template <class Value = std::string>
  Value pick(const std::vector<Value>& values) {
    return values.at(random_() % values.size());
  }

  [[nodiscard]] Words entriesOf(const fs::path& folder) const {
    Words entries;
    std::error_code noFolder;
    for (const fs::path& path : fs::directory_iterator(desk_.path() / folder, noFolder)) {
      const bool isFinding = fs::exists(path / "finding.json");
      if (!path.filename().string().starts_with('.') &&
          (isFinding || folder.filename() != "findings"))
        entries.push_back(folder / path.filename());
    }
    std::ranges::sort(entries);
    return entries;
  }

  const testing::Desk& desk_;
  std::mt19937 random_;
  std::uint64_t cases_ = 200;
  std::vector<std::pair<fs::path, std::string>> marks_;
};

class UsersFiles : public testing::RealSwift {
 protected:
  void SetUp() override {
    RealSwift::SetUp();
    if (IsSkipped() || HasFailure()) return;
    fs::create_directory(desk.path() / "none");
    desk.write("input.swift", "let a = 1\nlet culprit = 2\n");
    desk.writeScript("test", "grep -q culprit input.swift");
    for (const char* out : {"a", "b"}) ASSERT_EQ(desk.run(shardCommand(out, 200)).code, 1);
  }

  [[nodiscard]] fs::path someFinding(const std::string& out) const {
    return out + "/findings/" +
           fs::directory_iterator(desk.path() / "a/findings")->path().filename().string();
  }

  testing::Desk desk;
};

TEST_F(UsersFiles, OutliveAnySequenceOfCommands) {
  const char* wanted = std::getenv("SEQUENCES");
  const std::uint32_t sequences = wanted != nullptr ? std::stoul(wanted) : 3;
  std::map<std::string, std::set<bool>> refusals;
  for (std::uint32_t seed = 0; seed < sequences; ++seed) {
    const testing::Desk copy;
    fs::copy(desk.path(), copy.path(), fs::copy_options::recursive);
    User user(copy, seed);
    for (int step = 0; step < 30; ++step) {
      const Words command = user.nextCommand();
      const swift::ProcessResult result = copy.run(command);
      const std::string where =
          fmt::format("seed {}: {}\n{}", seed, fmt::join(command, " "), result.err);
      ASSERT_EQ(user.losses(), Words{}) << where;
      ASSERT_LE(result.code, 2) << where;
      refusals[command[0]].insert(result.code == 2);
      user.act();
    }
  }
  // A wrtcheck that refused everything would lose nothing either.
  for (const char* command : {"run", "merge", "report", "promote", "export", "reduce"})
    EXPECT_TRUE(refusals[command].contains(false)) << command;
  for (const char* command : {"merge", "report"})
    EXPECT_TRUE(refusals[command].contains(true)) << command;
}

TEST_F(UsersFiles, StayBesideAMergeWhoseOwnFilesAreReplaced) {
  const Words merge{"merge", "a", "b", "--out", "all"};
  ASSERT_EQ(desk.run(merge).code, 1);
  ASSERT_EQ(desk.run({"report", "all"}).code, 1);
  const fs::path finding = someFinding("all");
  for (const fs::path& file :
       {finding / "repro.swift", finding / "notes", fs::path("all/summary.md")})
    desk.write(file, "mine");
  ASSERT_EQ(desk.run(shardCommand("a", 220)).code, 1);
  EXPECT_EQ(desk.run(merge).code, 1);
  EXPECT_FALSE(fs::exists(desk.path() / "all/report.html"));
  for (const fs::path& file :
       {finding / "repro.swift", finding / "notes", fs::path("all/summary.md")})
    EXPECT_EQ(desk.read(file), "mine") << file;

  desk.write(finding / "variants/1/case.swift", "mine");
  const std::string summary = desk.read("all/summary.json");
  ASSERT_EQ(desk.run(shardCommand("a", 240)).code, 1);
  EXPECT_TRUE(mentions(desk.run(merge).err, "case.swift has been changed"));
  EXPECT_EQ(desk.read("all/summary.json"), summary);
  EXPECT_TRUE(mentions(desk.run({"merge", "a", "--out", "a/all"}).err, "never changed"));
}

TEST_F(UsersFiles, AreSetAsideWhereNoDigestSaysWhoseTheyAre) {
  const Words merge{"merge", "a", "b", "--out", "all"};
  ASSERT_EQ(desk.run(merge).code, 1);
  ASSERT_EQ(desk.run({"report", "all"}).code, 1);
  ASSERT_TRUE(fs::remove(desk.path() / fmt::format("all/.wrtcheck-written-{}", geteuid())));
  const std::string edited = desk.read("all/summary.md") + "mine";
  desk.write("all/summary.md", edited);
  desk.write(someFinding("all") / "variants/1/case.swift", "mine");
  EXPECT_EQ(desk.run({"report", "all"}).code, 1);
  EXPECT_EQ(desk.run(merge).code, 1);
  EXPECT_EQ(desk.read("all/summary.md.~1~"), edited);
  EXPECT_EQ(desk.read("all/findings.~1~" / someFinding("all").filename() / "variants/1/case.swift"),
            "mine");
  EXPECT_EQ(desk.run({"report", "all"}).code, 1);
}

TEST_F(UsersFiles, AreNotMistakenForAKnownList) {
  ASSERT_EQ(desk.run({"promote", someFinding("a"), "--known", "above/list", "--id", "x", "--cure",
                      "none"})
                .code,
            0);
  for (const Words& command :
       {Words{"run", "--no-toolchain"}, {"known"}, {"promote", someFinding("a")}}) {
    Words words = command;
    words.insert(words.end(), {"--known", "above"});
    const swift::ProcessResult result = desk.run(words);
    EXPECT_EQ(result.code, 2) << command[0];
    EXPECT_TRUE(mentions(result.err, "Did you mean above/list?")) << result.err;
  }
  fs::copy(desk.path() / "above/list/x", desk.path() / "above/list/x.bak",
           fs::copy_options::recursive);
  EXPECT_TRUE(mentions(desk.run({"promote", "x", "--known", "above/list", "--title", "t"}).err,
                       "both have the id x"));
}

TEST_F(UsersFiles, KeepTheirLinksModesAndInnerKeys) {
  ASSERT_EQ(
      desk.run({"promote", someFinding("a"), "--known", "list", "--id", "x", "--cure", "none"})
          .code,
      0);
  std::string text = desk.read("list/x/finding.json");
  desk.write(
      "kept.json",
      text.insert(
          1,
          R"("fixed_in": "6.5", "triggers": [{"subject": "program", "facts": ["call"], "note": "mine"}],)"));
  fs::permissions(desk.path() / "kept.json", fs::perms::owner_read | fs::perms::owner_write);
  fs::remove(desk.path() / "list/x/finding.json");
  fs::create_symlink("../../kept.json", desk.path() / "list/x/finding.json");
  ASSERT_EQ(desk.run({"promote", "x", "--known", "list", "--title", "Other"}).code, 0);
  for (const char* part : {"Other", "mine", "6.5"})
    EXPECT_TRUE(mentions(desk.read("kept.json"), part)) << part;
  EXPECT_EQ(fs::status(desk.path() / "kept.json").permissions() & fs::perms::others_read,
            fs::perms::none);

  fs::create_directory(desk.path() / "all");
  desk.write("all/junit.xml", "mine");
  fs::resize_file(desk.path() / "all/junit.xml", 20'000'000);
  EXPECT_EQ(desk.run({"merge", "a", "b", "--out", "all"}).code, 1);
  EXPECT_EQ(fs::file_size(desk.path() / "all/junit.xml"), 20'000'000);
}

TEST_F(UsersFiles, MayBeWrittenByTwoCommandsAtOnce) {
  desk.writeScript(
      "many",
      fmt::format(
          "for i in 1 2 3 4 5; do ls a/findings | head -4 | xargs -P4 -I@ '{}' export a/findings/@ "
          "--no-toolchain --out out$i || exit; done",
          WRTCHECK_PROGRAM));
  const swift::ProcessResult result = desk.start("/bin/sh", {"many"});
  EXPECT_EQ(result.code, 0) << result.err;
}

TEST(UsersOutputFiles, AreReplacedOnlyIfTheyAreOursOrEmpty) {
  const testing::Desk desk;
  desk.writeScript("test", "grep -q culprit *.swift");
  desk.write("out.swift", "");
  for (const char* name : {"culprit1", "culprit2"}) {
    desk.write("in.swift", fmt::format("let a = 1\nlet {} = 2\n", name));
    EXPECT_EQ(desk.run({"reduce", "in.swift", "--test", "test", "-o", "out.swift"}).code, 0);
    EXPECT_TRUE(mentions(desk.read("out.swift"), name));
  }
  fs::create_directory(desk.path() / "proofs");
  for (const auto& [file, command] : std::map<std::string, Words>{
           {"out.swift", {"reduce", "in.swift", "--test", "test", "-o", "out.swift"}},
           {"out.xml", {"gradcheck", "in.swift", "--junit", "out.xml"}},
           {"proofs/type-invariant.smt2", {"prove", "--parameters", "3", "--smtlib", "proofs"}}}) {
    desk.write(file, "mine");
    const swift::ProcessResult result = desk.run(command);
    EXPECT_EQ(result.code, 2) << file;
    EXPECT_TRUE(mentions(result.err, file)) << result.err;
    EXPECT_EQ(desk.read(file), "mine");
  }
  const std::string input = desk.read("in.swift");
  desk.writeScript(
      "pipe", fmt::format("'{}' reduce - --test test -o in.swift <in.swift", WRTCHECK_PROGRAM));
  EXPECT_EQ(desk.start("/bin/sh", {"pipe"}).code, 2);
  EXPECT_EQ(desk.read("in.swift"), input);
}

}  // namespace
}  // namespace wrtcheck::harness

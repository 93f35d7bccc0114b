#include <gtest/gtest.h>

#include <map>

#include "harness/io/files.h"
#include "oracles/swift/text.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

using swift::mentions;

class SlurmJobs : public ::testing::Test {
 protected:
  SlurmJobs() {
    // Notes its options, and runs the job at once, as task 0 on a node with three cores.
    desk.writeScript("sbatch", R"(
options=
for word; do
  case $word in --output=*) log=${word#*=} ;; -*) ;; *) break ;; esac
  options="$options $word"
  shift
done
echo "$options" >"options$2"
[ "$2" = --as-shard ] && echo '11;cluster' || echo '12;cluster'
[ "$2" = --as-shard ] || [ ! -e slow ] || exec sleep 100
SLURM_ARRAY_TASK_ID=0 SLURM_CPUS_ON_NODE=3 "$@" >"$log" 2>&1
status=$?
[ "$2" = --as-shard ] || exit $status)");
    desk.writeScript("scancel", R"(echo "$@" >>cancelled)");
  }

  [[nodiscard]] int night(const std::vector<std::string>& options,
                          const std::string& subject = "--no-toolchain",
                          const std::vector<std::string>& through = {}) const {
    std::vector<std::string> words{"PATH=" + desk.path().string() + ":/usr/bin:/bin",
                                   std::string("WRTCHECK=") + WRTCHECK_PROGRAM};
    words.insert(words.end(), through.begin(), through.end());
    words.insert(words.end(), {WRTCHECK_SOURCE_DIR "/harness/slurm/wrtcheck-slurm", "out", "1"});
    words.insert(words.end(), options.begin(), options.end());
    words.insert(words.end(), {"--", "--cases", "20", subject});
    return desk.start("/usr/bin/env", words).code;
  }

  testing::Desk desk;
};

TEST_F(SlurmJobs, AreNotGreenOnTheResultsOfAnEarlierNight) {
  EXPECT_EQ(night({}), 0);
  EXPECT_EQ(night({}, "--toolchain=gone"), 3);
}

TEST_F(SlurmJobs, KeepTheOptionsOfTheArrayFromTheMerge) {
  for (const auto& options : std::vector<std::vector<std::string>>{
           {"--array=0-0%4", "--dependency=afterok:7", "--exclusive", "--partition=long"},
           {"-a", "0-0%4", "-d", "afterok:7", "--exclusive", "--partition=long"},
           {"-a0-0%4", "--depend", "afterok:7", "--exclusive", "--partition=long"}}) {
    ASSERT_EQ(night(options), 0) << options[0];
    const std::string merge = desk.read("options--as-merge");
    for (const char* own : {"--array=0-0%4", "--dependency=afterok:7", "--exclusive"})
      EXPECT_TRUE(mentions(desk.read("options--as-shard"), own)) << own;
    for (const char* part : {"%4", "afterok", "--exclusive"})
      EXPECT_FALSE(mentions(merge, part)) << merge;
    for (const char* part : {"--dependency=afterany:11 ", "--partition=long"})
      EXPECT_TRUE(mentions(merge, part)) << merge;
  }
  EXPECT_TRUE(mentions(desk.read("out/logs/shard-%a.log"), "3 jobs"));
  EXPECT_EQ(night({"--array=1-5"}), 2);
}

TEST_F(SlurmJobs, AreCancelledByAnInterrupt) {
  desk.write("slow", "");
  desk.writeScript("interrupt",
                   R"((until [ -s out/logs/merge.id ]; do sleep 0.1; done; kill -TERM $$) &
exec "$@")");
  EXPECT_EQ(night({}, "--no-toolchain", {"./interrupt"}), 3);
  EXPECT_EQ(desk.read("cancelled"), "12\n11\n");
}

TEST(NightlyWorkflow, UsesActionsThatRunOnNode24AndToleratesWarnings) {
  const std::map<std::string_view, std::uint64_t> firstOnNode24{{"checkout", 5},
                                                                {"cache/restore", 5},
                                                                {"cache/save", 5},
                                                                {"upload-artifact", 6},
                                                                {"download-artifact", 7}};
  const std::string workflow = readFile(WRTCHECK_SOURCE_DIR "/.github/workflows/nightly.yml");
  for (std::string_view rest = workflow; !(rest = swift::after(rest, "uses: actions/")).empty();) {
    const std::string_view action = swift::before(rest, "\n");
    EXPECT_GE(swift::numberIn(swift::after(action, "@v")),
              firstOnNode24.at(swift::before(action, "@")))
        << action;
  }
  EXPECT_TRUE(mentions(workflow, "WRTCHECK_WERROR: \"OFF\""));
}

}  // namespace
}  // namespace wrtcheck::harness

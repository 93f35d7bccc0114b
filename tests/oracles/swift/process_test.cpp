#include "oracles/swift/process.h"

#include <gtest/gtest.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "oracles/swift/scratch.h"

namespace wrtcheck::swift {
namespace {

using Ending = ProcessResult::Ending;

ProcessResult runScript(const std::string& script, Limits limits = {.time = Seconds(60)}) {
  const StopFlag stop{false};
  return runProcess({"/bin/sh", {"-c", script}, {}, {"PLANTED=value"}, limits}, stop);
}

// A process that has been killed can linger as a zombie until it is adopted and reaped.
void waitUntilDead(const std::string& id) {
  for (std::string word; std::ifstream("/proc/" + id + "/cmdline") >> word;) {
    std::this_thread::yield();
  }
}

TEST(Process, ReportsHowItEnded) {
  const ProcessResult plain = runScript("echo $PLANTED; echo trouble >&2; exit 3");
  EXPECT_EQ(describeEnding(plain), "exit status 3");
  EXPECT_EQ(plain.out, "value\n");
  EXPECT_EQ(plain.err, "trouble\n");
  EXPECT_EQ(describeEnding(runScript("kill -s SEGV $$")), "signal 11 (SIGSEGV)");
  EXPECT_EQ(describeEnding(runScript("exit 134")), "signal 6 (SIGABRT)");
  const StopFlag stop{false};
  EXPECT_THROW(static_cast<void>(runProcess({"/nonexistent"}, stop)), std::system_error);
}

TEST(Process, KeepsToItsLimits) {
  EXPECT_EQ(runScript("sleep 1000", {.time = Seconds(0.1)}).ending, Ending::TimedOut);
  const ProcessResult flood = runScript("yes", {.time = Seconds(60), .outputBytes = 1000});
  EXPECT_EQ(flood.ending, Ending::TooMuchOutput);
  EXPECT_EQ(flood.out.size(), 1000);
  EXPECT_EQ(runScript("ulimit -c").out, "0\n");
}

TEST(Process, EndsWhenItsGroupHasTooMuchMemory) {
  // Each `tail` keeps 24 MB, and waits for more.
  const std::string hog = "(head -c 24000000 /dev/zero; sleep $SECS) | tail >/dev/null & ";
  const Limits limits{.time = Seconds(60), .memoryBytes = 64 << 20};
  EXPECT_TRUE(succeeded(runScript("SECS=0.3; " + hog + "wait", limits)));
  const ProcessResult result = runScript("SECS=1000; " + hog + hog + hog + "wait", limits);
  EXPECT_EQ(describeEnding(result), "more memory than the limit");
  EXPECT_EQ(fateOf(result), Fate::Hung);
}

TEST(Process, CountsTheCpuTimeOfWhatAWrapperRuns) {
  EXPECT_GT(runScript("head -c 50000000 /dev/zero | sha512sum; true").cpu.count(), 0.01);
}

TEST(Process, LeavesNoDescendantBehind) {
  const ProcessResult result = runScript("sleep 1000 & printf $!");
  ASSERT_EQ(result.ending, Ending::Exited);
  waitUntilDead(result.out);
}

TEST(Process, EndsWithItsGroupWhenInterrupted) {
  const ScratchFolder scratch;
  StopFlag stop{false};
  std::string id;
  std::jthread interrupter([&] {
    while (!(std::ifstream(scratch.path() / "id") >> id)) std::this_thread::yield();
    stop = true;
  });
  const Invocation invocation{
      "/bin/sh", {"-c", "sleep 1000 & echo $! >id; wait"}, scratch.path(), {}, {Seconds(60)}};
  EXPECT_THROW(static_cast<void>(runProcess(invocation, stop)), Interrupted);
  interrupter.join();
  waitUntilDead(id);
}

TEST(ScratchFolder, IsRemovedWithItsFiles) {
  std::filesystem::path path;
  {
    const ScratchFolder scratch;
    scratch.write("a.swift", "text");
    EXPECT_THROW(scratch.write(scratch.path() / "a.swift", ""), std::invalid_argument);
    EXPECT_THROW(scratch.write("../a.swift", ""), std::invalid_argument);
    path = scratch.path();
    EXPECT_EQ(file_size(path / "a.swift"), 4);
  }
  EXPECT_FALSE(exists(path));
}

}  // namespace
}  // namespace wrtcheck::swift

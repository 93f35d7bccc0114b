#include "oracles/swift/toolchain.h"

#include <gtest/gtest.h>

#include <csignal>

#include "oracles/swift/crash.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/stage.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::swift {
namespace {

using testing::patience;

void writeScript(const ScratchFolder& folder, const std::string& name, const std::string& body) {
  folder.write(name, "#!/bin/sh\n" + body + "\n");
  permissions(folder.path() / name, std::filesystem::perms::owner_all);
}

// As swiftly's does. The shell's own word about the signal is kept out of stderr.
void writeProxy(const ScratchFolder& folder, const std::string& name, const std::string& command) {
  writeScript(folder, name,
              "exec 3>&2 2>/dev/null\n(exec " + command +
                  " \"$@\" 2>&3 3>&-)\nstatus=$?\n[ $status -gt 128 ] && exit 1\nexit $status");
}

ProcessResult run(const Toolchain& toolchain, const Command& command, const ScratchFolder& folder,
                  Frames frames = Frames::Addresses) {
  const StopFlag stop{false};
  return runCommand(toolchain, command, folder.path(), {patience, frames}, stop);
}

TEST(FrontendFlags, GoOnceToEachCommandThatCompiles) {
  const Toolchain toolchain{.folder = {}, .version = {}, .frontendFlags = {"-Xllvm", "-a b"}};
  const std::vector<std::pair<Command, Command>> table{
      {{"swift-frontend", "a.swift"}, {"swift-frontend", "a.swift", "-Xllvm", "-a b"}},
      {{"swift-frontend", "a.swift", "--", "x"},
       {"swift-frontend", "a.swift", "-Xllvm", "-a b", "--", "x"}},
      {{"swiftc", "a.swift"}, {"swiftc", "a.swift", "-Xfrontend", "-Xllvm", "-Xfrontend", "-a b"}},
      {{"swiftc", "a.o"}, {"swiftc", "a.o"}},
      {{"swift-demangle", "x"}, {"swift-demangle", "x"}},
      {{"./main"}, {"./main"}}};
  for (const auto& [given, expected] : table) {
    EXPECT_EQ(withFlags(toolchain, given), expected);
    EXPECT_EQ(withFlags(toolchain, expected), expected);
    EXPECT_EQ(withFlags({}, given), given);
  }
}

TEST(Proxy, DoesNotHideThatAProgramTraps) {
  const ScratchFolder bin;
  const ScratchFolder work;
  writeScript(work, "traps", "echo 'a.swift:1: Fatal error: no' >&2; kill -s ILL $$");
  writeScript(work, "dies", "kill -s SEGV $$");
  writeScript(work, "exits", "echo 'Fatal error: only words' >&2; exit 1");
  const Toolchain toolchain{bin.path(), "0"};
  writeScript(bin, "run", "exec \"$@\"");
  EXPECT_EQ(describeEnding(run(toolchain, {"./exits"}, work)), "exit status 1");
  writeProxy(bin, "run", "");
  const ProcessResult trap = run(toolchain, {"./traps"}, work);
  EXPECT_EQ(trap.ending, ProcessResult::Ending::Signalled);
  EXPECT_TRUE(trap.code == SIGILL || trap.code == SIGTRAP);
  EXPECT_EQ(describeEnding(run(toolchain, {"./dies"}, work)),
            "a crash that was reported as exit status 1");
}

TEST(SanitizedCompiler, StartsAndHasCrashesThatNameTheFault) {
  const ScratchFolder bin;
  std::filesystem::create_symlink(SANITIZED_COMPILER, bin.path() / "swift-frontend");
  const Toolchain toolchain = openToolchain(bin.path(), patience, StopFlag{false});
  EXPECT_TRUE(succeeded(run(toolchain, {"swift-frontend", "leak"}, bin)));
  const ProcessResult unnamed = run(toolchain, {"swift-frontend", "use-after-free"}, bin);
  EXPECT_EQ(fateOf(unnamed), Fate::Crashed);
  const Crash vague = readCrash(unnamed.err);
  EXPECT_TRUE(vague.vague && vague.frames.empty() && !vague.stackShape.empty()) << unnamed.err;

  // A container passes no options on, so the report ends with status 1.
  const ScratchFolder container;
  writeScript(container, "swift-frontend",
              "unset ASAN_OPTIONS; exec " + (bin.path() / "swift-frontend").string() + " \"$@\"");
  for (const Toolchain& each : {toolchain, Toolchain{container.path(), "0"}}) {
    const ProcessResult result =
        run(each, {"swift-frontend", "use-after-free"}, bin, Frames::Names);
    EXPECT_EQ(result.ending, ProcessResult::Ending::Signalled);
    EXPECT_EQ(signature(readCrash(result.err)),
              "crash: AddressSanitizer: heap-use-after-free from readFreed from main")
        << result.err;
  }
}

class RealToolchain : public testing::RealSwift {
 protected:
  Toolchain direct() const { return {folder, "0"}; }
  Toolchain proxied() const {
    for (const char* tool : {"swift-frontend", "swiftc"}) writeProxy(bin, tool, folder / tool);
    return {bin.path(), "0"};
  }

  ScratchFolder bin;
  ScratchFolder work;
};

TEST_F(RealToolchain, GetsTheFrontendFlags) {
  work.write("a.swift", "#if !PLANTED\n#error(\"no flag\")\n#endif\n");
  Toolchain toolchain = direct();
  EXPECT_FALSE(succeeded(run(toolchain, {"swift-frontend", "-typecheck", "a.swift"}, work)));
  toolchain.frontendFlags = {"-D", "PLANTED"};
  for (const char* tool : {"swift-frontend", "swiftc"}) {
    EXPECT_TRUE(succeeded(run(toolchain, {tool, "-typecheck", "a.swift"}, work))) << tool;
  }
}

TEST_F(RealToolchain, CrashesAlikeBehindAProxyAndADriver) {
  work.write("a.swift", "let a = 1\n");
  const Command crash{"swift-frontend", "-typecheck", "-debug-crash-after-parse", "a.swift"};
  const ProcessResult plain = run(direct(), crash, work);
  const ProcessResult hidden = run(proxied(), crash, work);
  const ProcessResult driven =
      run(proxied(), {"swiftc", "-typecheck", "-Xfrontend", "-debug-crash-after-parse", "a.swift"},
          work);
  for (const ProcessResult& each : {plain, hidden, driven}) {
    EXPECT_EQ(each.ending, ProcessResult::Ending::Signalled) << each.err;
    EXPECT_EQ(fateOf(each), Fate::Crashed);
  }
  EXPECT_EQ(signature(readCrash(hidden.err)), signature(readCrash(plain.err)));
  EXPECT_EQ(readCrash(hidden.err).stackShape, readCrash(plain.err).stackShape);
}

TEST_F(RealToolchain, ThatSaysNothingHasCrashedOnlyBehindAProxy) {
  const std::string real = "exec " + (folder / "swift-frontend").string() + " \"$@\"";
  writeScript(work, "swift-frontend",
              "case $1 in overflow) kill -s SEGV $$ ;; refuse) exit 1 ;; esac\n" + real);
  EXPECT_EQ(describeEnding(run({work.path(), "0"}, {"swift-frontend", "refuse"}, work)),
            "exit status 1");
  writeProxy(bin, "swift-frontend", work.path() / "swift-frontend");
  EXPECT_EQ(run({bin.path(), "0"}, {"swift-frontend", "overflow"}, work).ending,
            ProcessResult::Ending::Signalled);
}

TEST_F(RealToolchain, HasNotCrashedWhenADiagnosticLooksLikeIt) {
  const std::string dump =
      R"(Please submit a bug report\nStack dump:\n0.\tProgram arguments: swift-frontend\n)"
      R"(0  swift-frontend 0x000055d0\n1  swift-frontend 0x000055e0)";
  const std::string report = R"(\n==1==ERROR: AddressSanitizer: SEGV on x\n #0 0x55 in f a.c:1)";
  for (const std::string& source :
       {"#error(\"" + dump + "\")", "#error(\"" + report + "\")\n", std::string("Stack dump:\n")}) {
    work.write("a.swift", source);
    for (const char* style : {"llvm", "swift"}) {
      const ProcessResult result = run(
          proxied(), {"swift-frontend", "-typecheck", "-diagnostic-style", style, "a.swift"}, work);
      EXPECT_EQ(describeEnding(result), "exit status 1") << result.err;
    }
  }
}

// The verifier is a pass of LLVM's code generator too, and that lists its passes on request.
TEST_F(RealToolchain, HasTheLlvmVerifierOnUnlessAFlagSaysOtherwise) {
  work.write("a.swift", "func f() {}\n");
  const Command command =
      frontendCommand({"-c", "-o", "a.o", "-Xllvm", "-debug-pass=Arguments"}, {{"a.swift", ""}});
  const auto verifies = [&](const Toolchain& toolchain) {
    return run(toolchain, command, work).err.find(" -verify ") != std::string::npos;
  };
  Toolchain toolchain = direct();
  EXPECT_TRUE(verifies(toolchain));
  toolchain.frontendFlags = {"-disable-llvm-verify"};
  EXPECT_FALSE(verifies(toolchain));
}

}  // namespace
}  // namespace wrtcheck::swift

#include <fstream>
#include <iterator>

#include "oracles/reference/symbols/symbols.h"
#include "oracles/swift/scratch.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::symbols {
namespace {

class RealDemangler : public testing::RealSwift {
 protected:
  void SetUp() override {
    RealSwift::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    toolchain = swift::openToolchain(folder, testing::patience, stop);
  }

  [[nodiscard]] swift::ProcessResult run(const swift::Command& command) const {
    const swift::ScratchFolder scratch;
    return swift::runCommand(toolchain, command, scratch.path(), {testing::patience}, stop);
  }

  swift::Toolchain toolchain;
};

// One symbol for each part of the subset that the recorded ones do not have.
std::vector<std::string> rareSymbols() {
  std::ifstream file(WRTCHECK_SOURCE_DIR "/corpus/examples/rare-symbols.txt");
  return {std::istream_iterator<std::string>(file), {}};
}

TEST_F(RealDemangler, AgreesOnTextsAndTrees) {
  if (!toolchain.version.starts_with("6.3")) GTEST_SKIP() << "we print as Swift 6.3 does";
  swift::Command command{"swift-demangle", "--compact"};
  std::string texts;
  std::string trees;
  for (const std::string& symbol : rareSymbols()) {
    Arena arena;
    const Node& root = demangle(symbol, arena);
    EXPECT_EQ(remangle(root), symbol);
    texts += print(root) + "\n";
    trees += "Demangling for " + symbol + "\n" + dump(root) + "\n";
    command.push_back(symbol);
  }
  ASSERT_GT(command.size(), 100);
  EXPECT_EQ(run(command).out, texts);
  command[1] = "--tree-only";
  EXPECT_EQ(run(command).out, trees);
}

}  // namespace
}  // namespace wrtcheck::symbols

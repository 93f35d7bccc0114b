#include <gtest/gtest.h>

#include <filesystem>

#include "harness/io/files.h"
#include "tests/fuzz/fuzz_targets.h"

namespace wrtcheck::fuzz {
namespace {

class FuzzCorpus : public ::testing::TestWithParam<std::string_view> {};

TEST_P(FuzzCorpus, Replays) {
  const Target& target = targetNamed(GetParam());
  const auto folder = std::filesystem::path(WRTCHECK_SOURCE_DIR) / "corpus/fuzz" / target.name;
  std::size_t compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    SCOPED_TRACE(entry.path());
    const std::string text = harness::readFile(entry.path());
    const std::vector<std::uint8_t> bytes(text.begin(), text.end());
    EXPECT_NO_THROW(compared += target.run(bytes) ? 1 : 0);
  }
  EXPECT_GE(compared, 5);
  EXPECT_NO_THROW(target.run({}));
}

std::vector<std::string_view> targetNames() {
  std::vector<std::string_view> names;
  for (const Target& target : targets) names.push_back(target.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, FuzzCorpus, ::testing::ValuesIn(targetNames()),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace wrtcheck::fuzz

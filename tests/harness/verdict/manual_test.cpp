#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "harness/io/files.h"
#include "oracles/swift/text.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;

std::set<std::string> anchorsOf(const std::string& page) {
  std::set<std::string> anchors;
  for (const std::string_view line : swift::split(page, '\n')) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char each : swift::after(line, " ")) {
      if (std::isalnum(each) != 0 || each == '-' || each == '_' || each == ' ')
        anchor += static_cast<char>(each == ' ' ? '-' : std::tolower(each));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(Manual, HasNoDeadLinkOnceItIsInstalled) {
  const testing::Desk desk;
  ASSERT_EQ(
      desk.start(WRTCHECK_CMAKE, {"--install", WRTCHECK_BUILD_DIR, "--prefix", desk.path()}).code,
      0);
  std::size_t links = 0;
  for (const auto& entry : fs::recursive_directory_iterator(desk.path() / "share/doc")) {
    if (entry.path().extension() != ".md") continue;
    const std::string page = readFile(entry.path());
    for (std::string_view rest = page; !(rest = swift::after(rest, "](")).empty();) {
      const std::string_view link = swift::before(rest, ")");
      // Swift has `](` too.
      if (link.starts_with("https://") || link.find_first_of(" :") != std::string_view::npos)
        continue;
      ++links;
      const std::string_view file = swift::before(link, "#");
      const fs::path target = file.empty() ? entry.path() : entry.path().parent_path() / file;
      const std::string anchor(swift::after(link, "#"));
      EXPECT_TRUE(fs::exists(target) &&
                  (anchor.empty() || anchorsOf(readFile(target)).contains(anchor)))
          << entry.path().filename() << ": " << link;
    }
  }
  EXPECT_GT(links, 20);
}

TEST(Manual, ListsTheKnownBugsAsTheyAre) {
  EXPECT_EQ(readFile(WRTCHECK_SOURCE_DIR "/docs/findings.md"),
            testing::Desk().run({"known", "--markdown"}).out)
      << "run: build/wrtcheck known --markdown > docs/findings.md";
}

TEST(Known, ListsTheWorstFirstAndShowsOne) {
  const testing::Desk desk;
  const std::string all = desk.run({"known", "--on", "6.3.1"}).out;
  const std::string_view list = swift::before(all, "\n\n");
  EXPECT_TRUE(swift::mentions(list, " bugs in differentiation\n"));
  EXPECT_TRUE(
      swift::mentions(swift::after(all, " bugs outside differentiation\n"), "owned-overload"));
  EXPECT_LT(list.rfind(" wrong-gradient "), list.find(" runtime-crash "));
  EXPECT_LT(list.rfind(" runtime-crash "), list.find(" wrong-reject "));
  EXPECT_FALSE(swift::mentions(all, "swift-6-reference"));
  EXPECT_TRUE(swift::mentions(desk.run({"known"}).out, "swift-6-reference"));
  const std::string entry = desk.run({"known", "ternary-reuse"}).out;
  for (const char* part : {"  cause  ", "  instead  ", "cured by", "This works:"})
    EXPECT_TRUE(swift::mentions(entry, part)) << entry;
  EXPECT_EQ(desk.run({"known", "absent"}).code, 2);
  EXPECT_EQ(desk.run({"known", "--on", "1.0"}).code, 2);
}

}  // namespace
}  // namespace wrtcheck::harness

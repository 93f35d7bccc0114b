#include <gtest/gtest.h>

#include <algorithm>

#include "generators/signature/seeded.h"
#include "generators/signature/shrink.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"

namespace wrtcheck::generators {
namespace {

TEST(SignatureShrinks, LeaveOutJustThoseWithTheGivenKeys) {
  for (std::uint64_t i = 0; i < 20; ++i) {
    const ast::Case program = generate(3, i);
    const std::vector<Shrink<ast::Case>> all = shrinksOf(program);
    std::set<EditKey> leftOut;
    for (std::size_t k = 0; k < all.size(); k += 2) leftOut.insert(all[k].key);
    const std::vector<Shrink<ast::Case>> rest = shrinksOf(program, leftOut);
    ASSERT_EQ(rest.size(), all.size() / 2) << i;
    for (std::size_t k = 0; k < rest.size(); ++k) {
      EXPECT_EQ(rest[k].key, all[(2 * k) + 1].key);
      EXPECT_TRUE(rest[k].result == all[(2 * k) + 1].result);
    }
  }
}

TEST(SignatureShrinks, KeepTheirKeyWhileOtherPartsChange) {
  const auto keyOfDroppingThrows = [](const std::string& source) {
    const auto all = shrinksOf(syntax::parse(source));
    const auto found = std::ranges::find_if(all, [](const Shrink<ast::Case>& each) {
      return each.name == "drop-modifiers" &&
             syntax::print(each.result).find("throws") == std::string::npos;
    });
    return found != all.end() ? found->key : 0;
  };
  const EditKey key = keyOfDroppingThrows("struct S {}\nfunc f(x: [Int], y: S) throws {}");
  EXPECT_NE(key, 0);
  EXPECT_EQ(keyOfDroppingThrows("func f(x: Float) throws {}"), key);
  EXPECT_NE(keyOfDroppingThrows("func g(x: Float) throws {}"), key);
}

}  // namespace
}  // namespace wrtcheck::generators

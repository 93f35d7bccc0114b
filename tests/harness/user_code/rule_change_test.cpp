#include "model/spec/catalogue.h"
#include "tests/harness/user_code/user_folder.h"

namespace wrtcheck::testing {
namespace {

TEST(RuleChanges, NeverNameTheRuleThatWasLeftOutAsBroken) {
  const UserFolder user;
  for (const ast::Rule rule : ast::allRules()) {
    const std::string own(name(rule));
    Words explain{"explain", "--no-toolchain", "--dialect",
                  std::string(name(spec::info(rule).dialect))};
    expectResult(user.runOn(spec::exampleSource(rule), explain), 1, {"breaks rule " + own + ":"});
    explain.insert(explain.end(), {"--without", own});
    const swift::ProcessResult result = user.runOn(spec::exampleSource(rule), explain);
    EXPECT_TRUE(swift::mentions(result.out, "without " + own)) << result.err;
    EXPECT_FALSE(swift::mentions(result.out, "breaks rule " + own + ":")) << result.out;
  }
  expectResult(user.runOn(spec::exampleSource(ast::Rule::DerivAccess),
                          {"explain", "--without", "deriv-access"}),
               0);
  expectResult(user.run({"explain", "a.swift", "--without", "nothing"}), 2, {"no rule is named"});
  const std::string proofs =
      user.run({"prove", "--parameters", "3", "--without", "result-void"}).out;
  EXPECT_TRUE(swift::mentions(proofs, "// shipped without result-void: legal")) << proofs;
  EXPECT_FALSE(swift::mentions(proofs, "breaks result-void")) << proofs;
}

class ExamplesOnSwift : public RealSwift {};

TEST_F(ExamplesOnSwift, AreWhatTheirCommentsSayToExplainAndToTheCompiler) {
  const UserFolder user;
  std::size_t examples = 0;
  for (const Words& command : {Words{"compare-dialects", "shipped", "proposal-2023"},
                               {"compare-dialects", "legacy-2020", "shipped"},
                               {"prove", "--parameters", "3"}}) {
    const swift::ProcessResult result = user.run(command);
    expectResult(result, 0);
    EXPECT_EQ(swift::mentions(result.out, "// Swift "), command[0] != "prove");
    std::string source;
    for (const std::string_view line : swift::split(result.out, '\n')) {
      if (!line.starts_with("    ")) source.clear();
      if (line.starts_with("    ")) source.append(line) += '\n';
      const std::string dialect(swift::before(swift::after(line, "    // "), ": "));
      if (!ast::dialectNamed(dialect)) continue;
      ++examples;
      const int due = swift::after(line, ": ").starts_with("legal") ? 0 : 1;
      EXPECT_EQ(user.runOn(source, {"explain", "--no-toolchain", "--dialect", dialect}).code, due)
          << source;
      if (dialect != "shipped" || command[0] != "prove") continue;
      const auto compiled = swift::runProcess(
          {folder / "swift-frontend", {"-typecheck", "a.swift"}, user.path(), {}, {patience}},
          stop);
      EXPECT_EQ(compiled.code, due) << source;
    }
  }
  EXPECT_GT(examples, 40U);
}

}  // namespace
}  // namespace wrtcheck::testing

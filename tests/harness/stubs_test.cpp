#include <nlohmann/json.hpp>

#include "generators/signature/seeded.h"
#include "harness/package/explain/render.h"
#include "model/syntax/printer.h"
#include "tests/harness/observing.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::harness {
namespace {

using StubsOnSwift = testing::RealSwift;

// The source with the stubs that `explain` prints for it pasted at its end. None without any.
std::optional<std::string> withStubs(const std::string& source, spec::Model& model) {
  const auto explained =
      nlohmann::json::parse(explanationJson(explain({{"a.swift", source}}, {}, model)));
  if (explained.at("legal") != true) return std::nullopt;
  std::string stubs;
  for (const auto& declaration : explained.at("declarations")) {
    for (const auto& function : declaration.at("functions")) {
      if (function.at("stub").is_string()) stubs += function.at("stub").get<std::string>() + "\n";
    }
  }
  return stubs.empty() ? std::nullopt : std::optional(source + stubs);
}

TEST_F(StubsOnSwift, TypeCheckForAThousandLegalDeclarations) {
  spec::Model model;
  std::vector<Input> programs;
  for (std::uint64_t number = 0; programs.size() < 1000; ++number) {
    const std::string text = syntax::print(generators::generate(4, number));
    // `explain` takes such a name to be declared in another file.
    if (text.find("Missing") != std::string::npos) continue;
    if (const auto source = withStubs(text, model)) programs.emplace_back(syntax::parse(*source));
  }
  swift::Compiler compiler(swift::openToolchain(folder, testing::patience, stop), testing::patience,
                           stop);
  const std::vector<checks::Observation> observations =
      testing::observeAll(compiler, swift::Stage::Typecheck, programs);
  for (std::size_t i = 0; i < programs.size(); ++i) {
    EXPECT_EQ(observations[i].ending, checks::Observation::Ending::Accepted)
        << observations[i].status << "\n"
        << syntax::print(programs[i].tree());
  }
}

}  // namespace
}  // namespace wrtcheck::harness

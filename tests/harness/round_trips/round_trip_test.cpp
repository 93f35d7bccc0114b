#include "harness/subjects/targets.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"
#include "tests/harness/observing.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::harness {
namespace {

using checks::Check;
using Strings = std::vector<std::string>;

const std::string excluding =
    "func f(_ g: @differentiable(reverse) (Float, @noDerivative Int) -> Float) {}";
const std::string method =
    "struct S: Differentiable { var v: Float\n@noDerivative var n: Int }\n"
    "extension S { @differentiable(reverse, wrt: x) private func f(x: Float) -> Float { x } }";

class RoundTrips : public testing::RealSwift {
 protected:
  Target targetIn(const std::filesystem::path& bin) {
    return openToolchains({bin}, {testing::patience, stop}, judges).at(0);
  }

  CasePtr caseOf(const std::string& source) {
    return generatedCase(syntax::parse("import _Differentiation\n" + source), judges);
  }

  // For each source, in one batch: "agreed", or the title of what is wrong.
  Strings resultsOf(const std::filesystem::path& bin, Check check, const Strings& sources) {
    std::vector<Entry> entries;
    for (const std::string& source : sources) entries.push_back({caseOf(source)});
    Strings results;
    for (const auto& outcomes : targetIn(bin).signatures->examine(entries, {check}, {})) {
      const auto* symptom = std::get_if<checks::Symptom>(&outcomes.at(0).result);
      const bool agreed = std::holds_alternative<checks::Agreed>(outcomes[0].result);
      results.push_back(symptom != nullptr ? symptom->title : agreed ? "agreed" : "neither");
    }
    return results;
  }

  Judges judges;
};

TEST_F(RoundTrips, SerializationCatchesADroppedNoDerivative) {
  EXPECT_EQ(resultsOf(folder, Check::Serialization, {excluding, method}), Strings(2, "agreed"));
  EXPECT_EQ(
      resultsOf(testing::faulty("drops-no-derivative"), Check::Serialization, {excluding, method}),
      (Strings{"The interface loses @noDerivative in a function type", "agreed"}));
}

TEST_F(RoundTrips, SerializationSaysNothingOfAModuleThatCannotBeBuilt) {
  const std::string unbuildable =
      "@differentiable(reverse) func f(_: Float, y: Float) -> Float { Float(Int(y)) }";
  EXPECT_EQ(resultsOf(folder, Check::Serialization, {unbuildable}), Strings{"neither"});
}

TEST_F(RoundTrips, ACrashThatNamesNoCaseCostsOnlyTheGuiltyOne) {
  const Input guilty(syntax::parse("public func f(x: Float80) {}"));
  const Input innocent(syntax::parse("public func f(x: Float) {}"));
  swift::Compiler compiler({testing::faulty("crashes"), "0"}, testing::patience, stop);
  const auto seen =
      testing::observeAll(compiler, swift::Stage::Serialize, {innocent, guilty, innocent});
  EXPECT_EQ(seen[1].ending, checks::Observation::Ending::Crashed);
  EXPECT_EQ(seen[0].views.size(), 5);
  EXPECT_EQ(seen[2].views.size(), 5);
}

TEST_F(RoundTrips, MetadataAgreesWithTheRuntime) {
  const std::string generic =
      "struct P: Differentiable { var v: Float }\n"
      "typealias A<T: Differentiable> = @differentiable(reverse) (inout T, [P]) throws -> P";
  EXPECT_EQ(resultsOf(folder, Check::Metadata, {excluding, method, generic}),
            (Strings{"agreed", "neither", "agreed"}));
}

TEST_F(RoundTrips, AProgramThatDiesIsRestartedAtTheNextProbe) {
  const auto probeWith = [](const std::string& code) {
    return Input(syntax::parse(
        "import _Differentiation\ntypealias A = @differentiable(reverse) (Float) -> Float\n"
        "func probedType0() -> Any.Type { " +
        code + " }"));
  };
  const Input dies = probeWith("fatalError(String(describing: A.self))");
  const Input lives = probeWith("A.self");
  swift::Compiler compiler(swift::openToolchain(folder, testing::patience, stop), testing::patience,
                           stop);
  const auto seen = testing::observeAll(compiler, swift::Stage::Metadata, {dies, lives});
  ASSERT_EQ(seen[0].readings.size(), 2);
  ASSERT_EQ(seen[1].readings.size(), 2);
  EXPECT_EQ(seen[0].readings[1].fate, swift::Fate::Crashed);
  EXPECT_EQ(seen[1].readings[1].name, "S2fYjrc");
  // Each of the two programs is compiled and linked once, and run twice.
  EXPECT_EQ(compiler.effort().processes, 8);
}

TEST_F(RoundTrips, MetadataCatchesAShiftedMaskAndStoresHowToSeeIt) {
  const std::filesystem::path bin = testing::faulty("shifts-mask");
  const Variant variant =
      targetIn(bin).signatures->examineAlone(caseOf(excluding), Check::Metadata).variant;
  EXPECT_EQ(variant.fingerprint,
            "metadata: Function metadata has the wrong differentiability kind");

  const swift::ScratchFolder scratch;
  for (const syntax::Source& source : variant.sources) scratch.write(source.name, source.text);
  swift::ProcessResult last;
  for (const swift::Command& command : variant.commands) {
    last = swift::runCommand({bin, "0"}, command, scratch.path(), {testing::patience}, stop);
    ASSERT_TRUE(succeeded(last)) << last.err;
  }
  EXPECT_TRUE(swift::mentions(last.out, "differentiability 0x4")) << last.out;
  EXPECT_TRUE(variant.output.ends_with(last.out));
}

TEST_F(RoundTrips, AToolchainWithoutWhatACheckNeedsIsRefused) {
  const std::vector<std::tuple<std::string, Check, std::string>> table{
      {"cannot-link", Check::Metadata, "cannot link a program"},
      {"cannot-run", Check::Metadata, "cannot run a program"},
      {"cannot-link", Check::Mangling, "swift-demangle"}};
  for (const auto& [fault, check, cause] : table) {
    try {
      std::ignore = resultsOf(testing::faulty(fault), check, {});
      ADD_FAILURE() << fault << " has passed";
    } catch (const swift::ToolchainError& error) {
      EXPECT_TRUE(swift::mentions(error.what(), cause)) << error.what();
    }
  }
}

}  // namespace
}  // namespace wrtcheck::harness

#include <nlohmann/json.hpp>

#include "harness/io/files.h"
#include "tests/harness/user_code/user_folder.h"

namespace wrtcheck::testing {
namespace {

using nlohmann::json;
using ExplainOnSwift = RealSwift;

const Words byModel{"explain", "--no-toolchain"};

struct Refusal {
  std::string source;
  Words parts;
};

TEST(ExplainAlone, NamesTheParametersAndTypesAtFault) {
  const std::string f = "func f(x: Float, n: Int) -> Float { x }\n@derivative(of: f) ";
  const std::string vjp = " -> (value: Float, pullback: (Float) -> Float) { fatalError() }";
  const std::vector<Refusal> table{
      {f + "func d(x: Double, n: Int)" + vjp,
       {"'f(x:n:)' at a.swift:2",
        "parameter 'x' has type 'Float' there, and 'Double' in the derivative"}},
      {f + "func d(x: inout Float, n: Int)" + vjp, {"'Float' there, and 'inout Float'"}},
      {f + "func d(x: Float)" + vjp, {"it takes 2 parameters, and the derivative 1"}},
      {f + "func d(x: Float, n: Int) throws" + vjp, {"in 'throws'"}},
      {f + "public func d(x: Float, n: Int)" + vjp, {"is internal, and the derivative is public"}},
      {"func f<T: Hashable>(x: Float, t: T) -> Float { x }\n@derivative(of: f) func d<T>(x: Float, "
       "t: T)" +
           vjp,
       {"it requires 'T: Hashable'"}},
      {"extension Array where Element: Differentiable { mutating func scale(by x: Element) {}\n"
       "@derivative(of: scale) func d(by x: Element) -> (value: Void, pullback: (inout "
       "TangentVector) -> Element.TangentVector) { fatalError() } }",
       {"it is mutating, and the derivative is not"}},
      {"struct M: Differentiable { var w: Float; func f(x: Float) -> Float { w }\n"
       "@derivative(of: f) func d(x: Float) -> (value: Float, pullback: (Float) -> (Float, "
       "TangentVector)) { fatalError() } }",
       {"should have type '(Float) -> (M.TangentVector, Float)'",
        "written as '(Float) -> (Float, M.TangentVector)'"}},
      {"struct P {}\n@differentiable(reverse, wrt: (x, p, q)) func g(x: Float, p: P, q: [Float]) "
       "-> Float { x }",
       {"parameter 'p' has type 'P'"}},
      {"@differentiable(reverse) func g(x: Float) -> (Float, [Int]) { fatalError() }",
       {"element 1 of the result has type '[Int]'"}},
      {"@differentiable(reverse, wrt: (x, z)) func g(x: Float, y: Float) -> Float { x }",
       {"'z' names no parameter", "x, y"}},
      {"@differentiable(reverse) func g(n: Int) -> Float { 1 }", {"parameter 'n' has type 'Int'"}},
      {"func t(g: @differentiable(reverse) (Float, Bool) -> Float) {}",
       {"parameter 1 has type 'Bool'"}},
      {"class B { @differentiable(reverse, wrt: x) func f(x: Float) -> Float { x } }\n"
       "class C: B { override func f(x: Float) -> Float { x } }",
       {"at a.swift:2 has @differentiable(reverse, wrt: x)"}},
  };
  const UserFolder user;
  for (const Refusal& row : table)
    expectResult(user.runOn(withImport + row.source, byModel), 1, row.parts);
}

// Swift 6.3.1 refuses each of these, though no attribute is wrong by itself.
const std::vector<std::string> falsePremises{
    "struct A: Differentiable { var r: Double; typealias TangentVector = A; mutating func move(by "
    "d: A) {} }\n"
    "@differentiable(reverse) func make(_ r: Double) -> A { A(r: r) }",
    "struct M: Differentiable { var a: Float; typealias TangentVector = Float }",
    "struct N: Differentiable { typealias TangentVector = Int; mutating func move(by: Int) {} }",
    "enum E: Differentiable { case a }",
    "func slope(of g: @escaping (Double) -> Double) -> Double { gradient(at: 1.0, of: g) }",
    "extension String: Differentiable {}",
    "func a() -> Float { let g = { (x: Float) in x }; return gradient(at: 1, of: g) }",
    "func a(g: @escaping (Float) -> Float) -> @differentiable(reverse) (Float) -> Float { "
    "print(1); return g }",
    "struct H { var f: @differentiable(reverse) (Float) -> Float\n init(g: @escaping (Float) -> "
    "Float) { self.f = g } }",
    "func use(_ x: Float, _ f: @differentiable(reverse) (Float) -> Float) {}\n"
    "struct K { let g: (Float) -> Float; func run() { use(1, self.g) } }",
    "@derivative(of: min) public func d<T: Comparable & Differentiable>(_ a: T, _ b: T)\n"
    " -> (value: T, pullback: (T.TangentVector) -> T.TangentVector) { fatalError() }",
};

TEST(ExplainAlone, NeverCallsAFalsePremiseLegal) {
  constexpr std::size_t decided = 5;
  const UserFolder user;
  for (std::size_t i = 0; i < falsePremises.size(); ++i)
    expectResult(user.runOn(withImport + falsePremises[i], byModel), i < decided ? 1 : 3);
  expectResult(user.runOn(withImport + falsePremises[0], byModel), 1,
               {"'A', does not conform to 'AdditiveArithmetic'", "0 legal"});
  for (const char* source :
       {"var f: ((Double, @noDerivative Double) -> Double)?", "func f(x: @noDerivative Float) {}"})
    expectResult(user.runOn(source, byModel), 1, {"needs-import"});
}

TEST_F(ExplainOnSwift, RefusesEveryFalsePremise) {
  const UserFolder user;
  for (const std::string& source : falsePremises) {
    expectResult(user.runOn(withImport + source, {"explain"}), 1, {" 0 undecided"});
  }
}

TEST(ExplainAlone, TellsFunctionValuesFromTheirNamesakes) {
  const UserFolder user;
  expectResult(user.runOn(withImport + R"(
func run(_ f: @differentiable(reverse) (Float) -> Float) { _ = gradient(at: 1, of: f) }
func run(_ n: Int) {}
func square(_ x: Float) -> Float { x * x }
struct Optimizer { func gradient(of x: Float) -> Float { x } }
func use(o: Optimizer, k: Int, x: Float) { run(k); run(square); run({ $0 }); _ = o.gradient(of: x) })",
                          byModel),
               0);
  expectResult(user.runOn(withImport + R"(func f(g: @escaping (Float) -> Float) {
  _ = { (g: @escaping @differentiable(reverse) (Float) -> Float) in gradient(at: 1, of: g) } })",
                          byModel),
               3);
}

TEST(ExplainAlone, HoldsOnlyNewReleasesToAlwaysEmitIntoClient) {
  const std::string source = withImport +
                             "@_alwaysEmitIntoClient public func f(x: Float) -> Float { x }\n"
                             "@derivative(of: f) public func d(x: Float) -> (value: Float, "
                             "pullback: (Float) -> Float) { fatalError() }";
  const UserFolder user;
  expectResult(user.runOn(source, {"explain", "--no-toolchain", "--as", "6.3.1"}), 1,
               {"always_emit"});
  expectResult(user.runOn(source, {"explain", "--no-toolchain", "--as", "6.2.3"}), 0);
}

TEST(ExplainAlone, RefusesNoLegalCodeAndDecidesMostOfIt) {
  const UserFolder user;
  double places = 0;
  double decided = 0;
  for (const syntax::Source& file : harness::readSources({legalCode})) {
    const json answer =
        json::parse(user.run({"explain", "--no-toolchain", "--json", file.name}).out);
    EXPECT_EQ(answer["diagnostics"], json::array()) << file.name;
    for (const json& entry : answer["declarations"]) {
      ++places;
      if (entry["legal"] == true) ++decided;
    }
  }
  EXPECT_GE(decided / places, 0.75);
}

TEST_F(ExplainOnSwift, DecidesAllLegalCode) {
  const UserFolder user;
  for (const syntax::Source& file : harness::readSources({legalCode}))
    expectResult(user.run({"explain", file.name}), 0, {" 0 illegal, 0 undecided"});
}

TEST_F(ExplainOnSwift, AsksAboutImports) {
  const UserFolder user;
  const std::string source =
      "import Kit\n@differentiable(reverse) func twice(_ x: Float) -> Float { 2 * x }";
  expectResult(user.runOn(source, {"explain"}), 3, {"no such module 'Kit'"});
  for (const auto& [kit, status] :
       {std::pair{"@_exported " + withImport, 0}, std::pair{withImport, 1}}) {
    user.write("kit/Kit.swift", kit);
    ASSERT_TRUE(succeeded(swift::runCommand({folder, ""},
                                            {"swift-frontend", "-emit-module", "-module-name",
                                             "Kit", "Kit.swift", "-o", "Kit.swiftmodule"},
                                            user.path() / "kit", {patience}, stop)));
    expectResult(user.runOn(source, {"explain", "-I", "kit"}), status, {"decided by: Swift"});
  }
}

TEST_F(ExplainOnSwift, KeepsTheModelsVerdictWhereTheCompilerHasNone) {
  const UserFolder user;
  expectResult(user.runOn(withImport + "@differentiable(reverse) func f(t: Tensor) -> Float { 1 }",
                          {"explain"}),
               3, {"a.swift:2: cannot find type 'Tensor'"});
  expectResult(
      user.runOn(withImport + "@differentiable(reverse, wrt: a) func f(a: Int?) -> Float { 1 }",
                 {"explain"}),
      1, {"conditional-hole"});
  expectResult(user.runOn(withImport + falsePremises.back(),
                          {"explain", "--toolchain", faulty("always-crashes")}),
               3);
}

TEST(ExplainAlone, FollowsConditionsAndCountsWhatTheyHide) {
  const UserFolder user;
  const auto under = [&](const std::string& condition, const Words& flags) {
    Words arguments = byModel;
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return user.runOn(
        withImport + "@differentiable(reverse) func ok(x: Float) -> Float { x }\n#if " + condition +
            "\n@differentiable(reverse) func bad(n: Int) -> Float { 1 }\n#endif\n",
        arguments);
  };
  expectResult(under("swift(>=6.2)", {}), 0, {"1 attribute skipped", "a.swift:4:1"});
  expectResult(under("swift(>=6.2)", {"-swift-version", "6"}), 1);
  expectResult(under("swift(>=6.2)", {"-swift-version", "6", "--as", "6.0.3"}), 0, {"skipped"});
  expectResult(under("A && B", {"-DA"}), 0, {"skipped"});
  expectResult(under("A && B", {"-DA", "-D", "B"}), 1);
  EXPECT_EQ(json::parse(under("os(macOS)", {"--json"}).out)["skipped"].at(0)["line"], 4);
  expectResult(under("A", {"-swift-version", "7"}), 2, {"'7'"});
  expectResult(under("A", {"-D", "A=1"}), 2, {"A=1"});
}

TEST(ExplainAlone, FollowsLinkedFoldersOnce) {
  const UserFolder user;
  user.write("module/a.swift",
             withImport + "@differentiable(reverse) func f(s: S) -> Float { s.v }");
  user.write("elsewhere/s.swift", withImport + "struct S: Differentiable { var v: Float }");
  user.write("stray.swift", "@differentiable(reverse) func g() {}");
  for (const auto& [link, target] : {std::pair{"module/shared", "../elsewhere"},
                                     {"module/again", "../elsewhere"},
                                     {"elsewhere/back", "../module"},
                                     {"module/up", ".."}})
    std::filesystem::create_directory_symlink(target, user.path() / link);
  expectResult(user.run({"explain", "--no-toolchain", "module"}), 0,
               {"1 legal, 0 illegal, 0 undecided"});
}

TEST(ExplainAlone, TakesAPackagesFoldersForModules) {
  const UserFolder user;
  user.writePackage("");
  expectResult(user.run({"explain", "--no-toolchain", "P"}), 0,
               {"2 legal, 0 illegal, 0 undecided", "skipped"});
  expectResult(user.run({"explain", "--no-toolchain", "P", "-DSTRICT"}), 1,
               {"P/Sources/Model/Model.swift:6:1: illegal"});
}

TEST(ExplainAlone, JudgesAFileOfAPackageWithItsTarget) {
  const UserFolder user;
  user.writePackage("");
  const std::string rule =
      "import Core\n@derivative(of: load) func d(_ m: Mass) -> (value: Double, pullback: (Double) "
      "-> "
      "Mass.TangentVector) { fatalError() }";
  user.write("P/Sources/Model/Rule.swift", rule);
  user.write("P/Sources/Model/Wrong.swift", "import Core\n@differentiable(reverse) func g() {}");
  const Words arguments{"explain", "--no-toolchain", "P/Sources/Model/Rule.swift"};
  expectResult(user.run(arguments), 0,
               {"P/Sources/Model/Rule.swift:2:1: legal", "1 legal, 0 illegal, 0 undecided"});
  expectResult(user.run({"explain", "--no-toolchain", "P/Sources/Model"}), 1,
               {"3 legal, 1 illegal, 0 undecided"});
  user.write("P/Sources/Model/Earlier.swift",
             "import Core\n@derivative(of: load) func e" + rule.substr(rule.find("(_ m")));
  expectResult(user.run(arguments), 1, {"deriv-duplicate", "0 legal, 1 illegal"});
}

TEST(ExplainAlone, KnowsThatAKeyIsHashable) {
  expectResult(UserFolder().runOn(withImport + R"(
extension Dictionary where Key: Hashable { func scaled(_ x: Float) -> Float { x } }
extension Dictionary {
  @derivative(of: scaled) func d(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { (x, { $0 }) }
})",
                                  byModel),
               0);
}

TEST_F(ExplainOnSwift, TakesNoUsersNameForAnErrorOfDifferentiation) {
  expectResult(UserFolder().runOn(withImport + "@differentiable(reverse)\nfunc f(x: Float, "
                                               "l: DifferentiableLayer) -> Float { x }",
                                  {"explain"}),
               3, {"0 illegal", "cannot find type 'DifferentiableLayer'"});
}

TEST_F(ExplainOnSwift, TakesAPackagesSettingsAndLeavesItAlone) {
  const UserFolder user;
  user.writePackage(".define(\"STRICT\")");
  expectResult(
      user.run({"explain", "P"}), 1,
      {"P/Sources/Model/Model.swift:6:1: illegal", "says: ", "2 legal, 1 illegal, 0 undecided"});
  EXPECT_FALSE(std::filesystem::exists(user.path() / "P/.build"));
}

// Comparing every pair of overloads would take minutes here.
TEST(ExplainAlone, KeepsManyOverloadsApart) {
  constexpr int count = 300;
  std::string source = withImport + "struct V<T>: Differentiable { var x: Float }\n";
  for (int i = 0; i < count; ++i) {
    const std::string tag = "Tag" + std::to_string(i);
    source.append("enum ").append(tag).append(" {}\nextension V where T == ").append(tag);
    source +=
        " { @differentiable(reverse) static func * (a: Self, b: Self) -> Self { a }\n"
        "@derivative(of: *) static func d(a: Self, b: Self) -> (value: Self, pullback: "
        "(TangentVector) -> (TangentVector, TangentVector)) { fatalError() }\n";
    if (i == 7)
      source +=
          "@derivative(of: *) static func e(a: Self, b: Self) -> (value: Self, pullback: "
          "(TangentVector) -> (TangentVector, TangentVector)) { fatalError() }\n";
    source += "}\n";
  }
  expectResult(UserFolder().runOn(source, byModel), 1,
               {"600 legal, 1 illegal, 0 undecided", "deriv-duplicate"});
}

}  // namespace
}  // namespace wrtcheck::testing

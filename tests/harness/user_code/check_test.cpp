#include "tests/harness/user_code/user_folder.h"

namespace wrtcheck::testing {
namespace {

using CheckOnSwift = RealSwift;

const Words quickChecks{"check", "--checks", "legality,indices,derivative-types,compile"};

TEST_F(CheckOnSwift, FindsNothingInLegalCode) {
  const UserFolder user;
  for (const char* name : {"operators.swift", "primary.swift", "overloads.swift"}) {
    Words arguments = quickChecks;
    arguments.push_back(legalCode / name);
    expectResult(user.run(arguments), 0, {"legality agreed, indices agreed"});
  }
}

TEST_F(CheckOnSwift, SaysWhereAFileDoesNotCompile) {
  const UserFolder user;
  const std::vector<std::pair<std::string, std::string>> table{
      {withImport + "@differentiable(reverse)\nfunc f(x: [Float]) -> Float { x.map { $0 * $0 "
                    "}.reduce(0, +) }",
       "a.swift:3: note: "},
      {withImport +
           "func slope(of g: @escaping (Double) -> Double) -> Double { gradient(at: 1.0, of: g) }",
       "a.swift:2: error: a '@differentiable' function can only be formed"},
      {withImport + "@differentiable(reverse) func f(n: Int) -> Float { 1 }", "a.swift:2: error: "},
      {"var callback: ((Double, @noDerivative Double) -> Double)? = nil", "legality agreed"},
      {withImport + "let n: Int = \"text\"", "a.swift:2: error: "},
  };
  for (const auto& [source, part] : table) {
    const swift::ProcessResult result = user.runOn(source, quickChecks);
    expectResult(result, 3, {part, "does not compile"});
    EXPECT_FALSE(swift::mentions(result.out, "finding")) << result.out;
  }
}

TEST_F(CheckOnSwift, DoesNotVouchForGradients) {
  const swift::ProcessResult result =
      UserFolder().runOn(withImport +
                             "func cube(_ x: Double) -> Double { x * x * x }\n"
                             "@derivative(of: cube) func vjp(_ x: Double) -> (value: Double, "
                             "pullback: (Double) -> Double) { (cube(x), { $0 }) }\n",
                         {"check", "--checks", "legality,gradient"});
  expectResult(result, 0, {"gradient not run", "wrtcheck gradcheck"});
}

TEST_F(CheckOnSwift, BlamesTheCompilerOnlyForCodeThatItSeesWhole) {
  const UserFolder user;
  const Words arguments{"check", "--checks", "legality,indices", "--toolchain",
                        faulty("alters-wrt")};
  const std::string function =
      "extension Float { @differentiable(reverse) func f(x: Float) -> Float { x } }\n";
  expectResult(user.runOn(withImport + function, arguments), 1, {"NEW finding"});
  expectResult(
      user.runOn(withImport + function +
                     "struct S: Differentiable { var v: Float; @noDerivative var r: Repeated<Int>\n"
                     "@differentiable(reverse) func g() -> Float { v } }",
                 arguments),
      0, {"indices inconclusive", "cannot see into 'Repeated'"});
}

TEST_F(CheckOnSwift, TakesAFolderAsAModuleUnlessItsFilesClash) {
  const UserFolder user;
  user.write("m/s.swift", withImport + "struct S: Differentiable { var v: Float }");
  user.write("m/deep/s.swift", withImport +
                                   "@differentiable(reverse) func f(s: S) -> Float { s.v }\n"
                                   "#if BROKEN\n@differentiable(reverse) func g() {}\n#endif\n");
  const Words arguments{"check", "--checks", "legality,compile", "m"};
  expectResult(user.run(arguments), 0,
               {"m (2 files) on ", "legality agreed", "1 attribute skipped"});
  expectResult(user.run({"check", "--checks", "legality,compile", "m", "-DBROKEN"}), 3,
               {"m/deep/s.swift:4: error: "});
  user.write("m/deep/s.swift", withImport + "struct S {}");
  expectResult(user.run(arguments), 0, {"m/s.swift on ", "m/deep/s.swift on "});
}

TEST_F(CheckOnSwift, TakesAPackageTargetByTarget) {
  const UserFolder user;
  user.writePackage(".define(\"STRICT\")");
  expectResult(user.run({"check", "--checks", "metadata,compile", "P"}), 3,
               {"Core in P on ", "compile agreed", "P/Sources/Model/Model.swift:6: error: "});
}

TEST_F(CheckOnSwift, ExpectsOnlyOneFileFromPrintAst) {
  const UserFolder user;
  user.write("m/f.swift", withImport + "@differentiable(reverse) func f(x: Float) -> Float { x }");
  user.write("m/g.swift", withImport + "@differentiable(reverse) func g(x: Float) -> Float { x }");
  expectResult(user.run({"check", "--checks", "indices", "m"}), 0, {"indices agreed"});
}

TEST_F(CheckOnSwift, KnowsWhatALibraryTypeRequiresOfItsArguments) {
  expectResult(UserFolder().runOn(withImport + R"(
extension Set { @differentiable(reverse) func damped(_ x: Float) -> Float { x / 2 } }
extension Range { @differentiable(reverse) func damped(_ x: Float) -> Float { x / 2 } })",
                                  {"check", "--checks", "derivative-types"}),
               0, {"derivative-types agreed"});
}

TEST_F(CheckOnSwift, LoadsATargetFromOutsideItsPackage) {
  const UserFolder user;
  user.write("P/Package.swift", R"(// swift-tools-version: 6.0
import PackageDescription
let package = Package(name: "P", targets: [.target(name: "Core")]))");
  user.write("P/Sources/Core/Core.swift",
             withImport + "@differentiable(reverse) public func f(x: Float) -> Float { x }");
  expectResult(user.run({"check", "--checks", "serialization", "P"}), 0, {"serialization agreed"});
}

TEST_F(CheckOnSwift, PointsFromAPartToItsPackage) {
  const UserFolder user;
  user.writePackage("");
  expectResult(user.run({"check", "--checks", "legality", "P/Sources/Model"}), 3,
               {"`wrtcheck check P`"});
}

}  // namespace
}  // namespace wrtcheck::testing

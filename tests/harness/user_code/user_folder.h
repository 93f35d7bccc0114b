#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "oracles/swift/process.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::testing {

using Words = std::vector<std::string>;

inline const std::string withImport = "import _Differentiation\n";
inline const std::filesystem::path legalCode = WRTCHECK_SOURCE_DIR "/tests/harness/user_code/legal";

// A folder in which wrtcheck is run as a user would run it.
class UserFolder {
 public:
  void write(const std::filesystem::path& name, const std::string& text) const {
    std::filesystem::create_directories((path() / name).parent_path());
    scratch_.write(name, text);
  }

  [[nodiscard]] swift::ProcessResult run(const Words& arguments) const {
    const swift::StopFlag stop{false};
    return swift::runProcess(
        {WRTCHECK_PROGRAM, arguments, path(), {}, {.time = swift::Seconds(280)}}, stop);
  }

  // Runs `arguments` on a.swift with this text.
  [[nodiscard]] swift::ProcessResult runOn(const std::string& source, Words arguments) const {
    write("a.swift", source);
    arguments.emplace_back("a.swift");
    return run(arguments);
  }

  // Two targets. The second sees the first, and has an illegal attribute under the flag STRICT.
  void writePackage(const std::string& settings) const {
    write("P/Package.swift", R"(// swift-tools-version: 6.0
import PackageDescription
let package = Package(name: "P", targets: [
  .target(name: "Core"), .target(name: "Model", dependencies: ["Core"], swiftSettings: [)" +
                                 settings + "])])\n");
    write("P/Sources/Core/Core.swift", R"(@_exported import _Differentiation
public struct Mass: Differentiable { public var kg: Double }
public func weight(_ m: Mass) -> Double { m.kg }
func weight(of m: Mass) -> Double { m.kg }
)");
    write("P/Sources/Model/Model.swift", R"(import Core
@differentiable(reverse) func load(_ m: Mass) -> Double { m.kg }
@derivative(of: weight)
public func vjp(_ m: Mass) -> (value: Double, pullback: (Double) -> Mass.TangentVector) { fatalError() }
#if STRICT && swift(>=6)
@differentiable(reverse) func count(_ n: Int) -> Double { 1 }
#endif
)");
  }

  [[nodiscard]] const std::filesystem::path& path() const { return scratch_.path(); }

 private:
  swift::ScratchFolder scratch_;
};

inline void expectResult(const swift::ProcessResult& result, int status, const Words& parts = {}) {
  EXPECT_EQ(result.code, status) << result.out << result.err;
  for (const std::string& part : parts)
    EXPECT_TRUE(swift::mentions(result.out + result.err, part)) << part << " is not in\n"
                                                                << result.out << result.err;
}

}  // namespace wrtcheck::testing

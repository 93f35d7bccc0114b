#include "harness/targets/preflight.h"

#include <fmt/core.h>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Observation;
using swift::Stage;

constexpr std::string_view validSource =
    "import _Differentiation\n"
    "@differentiable(reverse) func identity(_ input: Float) -> Float { input }\n";
constexpr std::string_view invalidSource = "func mistyped() -> Int { \"text\" }\n";

class Preflight {
 public:
  explicit Preflight(Compiler& compiler) : compiler_(compiler) {}

  void run() {
    requireAccepted(Stage::Typecheck);
    const Observation invalid = answer(Stage::Typecheck, invalidSource);
    if (invalid.ending == Observation::Ending::Accepted) {
      fail("always succeeds: it accepts a program with a type error");
    }
    if (invalid.errors.empty() || invalid.errors.front().message.id.empty()) {
      fail("prints no error with a name, despite -debug-diagnostic-names");
    }
    if (requireAccepted(Stage::Sil).witnesses.empty()) {
      fail("prints no differentiability witness with -emit-sil");
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    const swift::Toolchain& toolchain = compiler_.toolchain();
    throw swift::ToolchainError(fmt::format("Swift {} in {} {}", toolchain.version,
                                            toolchain.folder.string(), swift::trimmed(cause)));
  }

  Observation answer(Stage stage, std::string_view source) {
    Observation observation = compiler_.observeAlone(
        stage, Program({}, {{std::string(ast::defaultFileName), std::string(source)}}));
    if (observation.ending == Observation::Ending::Hung) {
      fail(fmt::format("hangs: {} of one function takes over {:g} s (see --timeout)", name(stage),
                       compiler_.timeLimit().count()));
    }
    if (observation.ending == Observation::Ending::Crashed ||
        observation.ending == Observation::Ending::Unknown) {
      fail(fmt::format("always fails: {} of one function crashes with {}", name(stage),
                       observation.status));
    }
    return observation;
  }

  Observation requireAccepted(Stage stage) {
    Observation observation = answer(stage, validSource);
    if (observation.ending == Observation::Ending::Accepted) return observation;
    const std::string_view complaint = swift::before(swift::trimmed(observation.output), "\n");
    if (swift::mentions(complaint, ast::differentiationModule)) {
      fail(fmt::format("cannot import {}: {}", ast::differentiationModule, complaint));
    }
    fail(fmt::format("always fails: {} rejects a valid program. {}", name(stage), complaint));
  }

  Compiler& compiler_;
};

}  // namespace

void preflight(Compiler& compiler) { Preflight(compiler).run(); }

}  // namespace wrtcheck::harness

#include "oracles/compiler/preflight.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

using checks::Observation;

constexpr std::string_view validSource =
    "import _Differentiation\n"
    "@differentiable(reverse) func identity(_ input: Float) -> Float { input }\n";
constexpr std::string_view invalidSource = "func mistyped() -> Int { \"text\" }\n";

constexpr std::size_t longestDetail = 600;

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

  // With nothing of differentiation in it, so that a bug there is not taken for a broken toolchain.
  void runFor(checks::Check check) {
    if (check == checks::Check::Mangling) {
      requireDemangler();
    } else if (check == checks::Check::Metadata) {
      const Observation seen =
          goThrough(check, Stage::Metadata,
                    fmt::format("func {}() -> Any.Type {{ ((Int) -> Int).self }}\n", probePrefix));
      const auto answered = [](const Reading& each) { return each.resolution.has_value(); };
      if (std::ranges::count_if(seen.readings, answered) != 2) {
        failFor(check, "builds a program that does not give its answers", seen.output);
      }
    } else if (check == checks::Check::Gradient) {
      const Recipe recipe = recipeOf(
          {{"main.swift", fmt::format("import {}\nprint(6 * 7)\n", ast::differentiationModule)}},
          {{"swift-frontend", "-c", "main.swift", "-o", "main.o"},
           {"swiftc", "main.o", "-o", "main"},
           {"./main"}});
      const Observation seen = goThrough(check, Stage::Program, recipe);
      if (seen.printed != "42\n")
        failFor(check, "builds a program that does not give its answers", seen.output);
    } else if (check == checks::Check::Serialization) {
      const Observation seen = goThrough(check, Stage::Serialize,
                                         fmt::format("public var {}: Int {{ 0 }}\n", probePrefix));
      if (std::ranges::any_of(seen.views, [](const auto& view) { return view.second.empty(); })) {
        failFor(check, "prints no declaration of a module that it has written", {});
      }
    }
  }

 private:
  void requireDemangler() {
    try {
      const Demangling answer = compiler_.demangle({"$sSiD"}).front();
      if (answer.compact == "Swift.Int" && answer.remangled == "$sSiD") return;
    } catch (const ToolchainError& error) {
      failFor(checks::Check::Mangling, "lacks a tool", error.what());
    }
    failFor(checks::Check::Mangling, "has a swift-demangle that cannot read `$sSiD`", {});
  }

  Observation goThrough(checks::Check check, Stage stage, const std::string& source) {
    return goThrough(
        check, stage,
        recipeWith(stage, fmt::format("import {}\n{}", ast::differentiationModule, source)));
  }

  Observation goThrough(checks::Check check, Stage stage, const Recipe& recipe) {
    constexpr auto failures = std::to_array<std::string_view>(
        {"cannot compile a module", "cannot read an interface", "cannot load a module",
         "cannot link a program", "cannot run a program"});
    Observation observation;
    try {
      observation = compiler_.observe(stage, recipe);
    } catch (const ToolchainError& error) {
      failFor(check, "lacks a tool", error.what());
    }
    if (observation.ending != Observation::Ending::Accepted) {
      const std::vector<std::size_t>& ends = observation.outputEnds;
      const std::string last =
          observation.output.substr(ends.size() > 1 ? ends[ends.size() - 2] : 0);
      failFor(check, failures.at(static_cast<std::size_t>(observation.step)), after(last, "\n"));
    }
    return observation;
  }

  [[noreturn]] void failFor(checks::Check check, std::string_view cause,
                            std::string_view detail) const {
    fail(fmt::format("{}, so the check `{}` cannot run (see --checks). {}", cause, name(check),
                     detail.substr(0, longestDetail)));
  }

  static Recipe recipeWith(Stage stage, std::string_view source) {
    return recipeFor(stage, {{std::string(ast::defaultFileName), std::string(source)}});
  }

  [[noreturn]] void fail(std::string_view cause) const {
    const Toolchain& toolchain = compiler_.toolchain();
    throw ToolchainError(fmt::format("Swift {} in {} {}", toolchain.version,
                                     toolchain.folder.string(), trimmed(cause)));
  }

  Observation answer(Stage stage, std::string_view source) {
    Observation observation = compiler_.observe(stage, recipeWith(stage, source));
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
    const std::string_view complaint = before(trimmed(observation.output), "\n");
    if (mentions(complaint, ast::differentiationModule)) {
      fail(fmt::format("cannot import {}: {}", ast::differentiationModule, complaint));
    }
    fail(fmt::format("always fails: {} rejects a valid program. {}", name(stage), complaint));
  }

  Compiler& compiler_;
};

}  // namespace

void preflight(Compiler& compiler) { Preflight(compiler).run(); }

void preflight(Compiler& compiler, checks::Check check) { Preflight(compiler).runFor(check); }

}  // namespace wrtcheck::swift

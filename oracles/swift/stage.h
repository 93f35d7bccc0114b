#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/syntax/parser.h"
#include "oracles/swift/toolchain.h"

namespace wrtcheck::swift {

// What a toolchain is asked to do with the sources of one module.
enum class Stage : std::uint8_t {
  Typecheck,
  PrintAst,
  Silgen,
  Sil,
  DebugIr,
  Serialize,  // Write a binary module and an interface, and load each again.
  Metadata,   // Build and run programs that read the metadata of types.
  Program,    // Build and run a program with settings of its own, and so with its own recipe.
};

// Its main flag, such as `-emit-sil`.
[[nodiscard]] std::string_view name(Stage stage);

// Serialize and Metadata look at the types that a module offers them under names that start so: as
// `public var NAME: Type` to be serialized, and as `func NAME() -> Any.Type` to be run.
inline constexpr std::string_view probePrefix = "probedType";

enum class Step : std::uint8_t {
  Compile,
  ReadInterface,  // Compile a .swiftinterface.
  Load,           // Use a binary module.
  Link,
  Run,
};

struct Action {
  Step step;
  Command command;
  std::string product{};  // A file that it writes, which is read in place of its stdout.
};

// All that it takes to go through a stage by hand, in one folder.
struct Recipe {
  std::vector<syntax::Source> sources;  // The module's own come last.
  std::vector<Action> actions;
};

// `flags`, then those that make the errors readable for us, then the inputs.
[[nodiscard]] Command frontendCommand(const Command& flags,
                                      const std::vector<syntax::Source>& inputs = {},
                                      std::string_view module = ast::defaultModuleName);

// The names of the sources have no folder.
[[nodiscard]] Recipe recipeFor(Stage stage, std::vector<syntax::Source> sources);

// That of commands for Stage::Program. Throws ToolchainError for any that would start something
// else than the compiler, the linker or a program in the folder.
[[nodiscard]] Recipe recipeOf(std::vector<syntax::Source> sources,
                              const std::vector<Command>& commands);

struct Transcript {
  struct Entry {
    std::size_t action;  // In the recipe. A program that is restarted has several entries.
    Step step;
    ProcessResult result;
  };
  std::vector<Entry> entries;  // Never empty.
  bool complete = false;       // If not, the last entry is of the action that failed.
};

// Takes the actions in a temporary folder, until one fails. A program that dies on one probe does
// not count as that: it is restarted at the next. Throws ToolchainError if a tool cannot be
// started.
[[nodiscard]] Transcript follow(const Recipe& recipe, const Toolchain& toolchain,
                                const RunOptions& options, const StopFlag& stop);

// All that the tools have printed for each action, under its command if there are several.
[[nodiscard]] std::vector<std::string> outputsOf(const Transcript& transcript,
                                                 const Recipe& recipe);

}  // namespace wrtcheck::swift

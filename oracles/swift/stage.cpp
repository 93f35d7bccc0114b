#include "oracles/swift/stage.h"

#include <fmt/ranges.h>

#include <array>

#include "oracles/swift/metadata_program.h"
#include "oracles/swift/module_views.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

using Sources = std::vector<syntax::Source>;

// The names of the probes that are declared after `keywords` at the start of a line.
std::vector<std::string> probesIn(const Sources& sources, std::string_view keywords) {
  std::vector<std::string> probes;
  for (const syntax::Source& source : sources) {
    for (std::string_view line : split(source.text, '\n')) {
      if (!line.starts_with(keywords)) continue;
      line.remove_prefix(keywords.size());
      if (line.starts_with(probePrefix)) probes.emplace_back(before(before(line, "("), ":"));
    }
  }
  return probes;
}

Action writeModule(Step step, Command flags, const Sources& inputs, const std::string& module,
                   const std::string& interface) {
  flags.insert(flags.end(), {"-emit-module", "-o", module, "-emit-module-interface-path", interface,
                             "-swift-version", "5", "-enable-library-evolution"});
  return {step, frontendCommand(flags, inputs), interface};
}

// Its products come in the order of View. Bodies are left to the stages that compile them.
Recipe serializationRecipe(Sources sources) {
  const std::string written(writtenInterface);
  const auto moduleIn = [](std::string_view folder) {
    return fmt::format("{}/{}.swiftmodule", folder, ast::defaultModuleName);
  };
  std::vector<Action> actions{
      writeModule(Step::Compile,
                  {"-parse-as-library", "-experimental-skip-non-inlinable-function-bodies"},
                  sources, moduleIn("binary"), written),
      {Step::ReadInterface,
       frontendCommand({"-compile-module-from-interface", written, "-o", moduleIn("text")})}};
  const syntax::Source client = clientOf(probesIn(sources, "public var "));
  for (const std::string folder : {"binary", "text"}) {
    actions.push_back(writeModule(Step::Load, {"-merge-modules", moduleIn(folder)}, {},
                                  moduleIn("merged"), "from-" + folder + ".swiftinterface"));
    actions.push_back(
        {Step::Load, frontendCommand({"-print-ast", "-I", folder}, {client}, "client")});
  }
  sources.insert(sources.begin(), client);
  return {std::move(sources), std::move(actions)};
}

Recipe metadataRecipe(Sources sources) {
  sources.insert(sources.begin(), metadataProgram(probesIn(sources, "func ")));
  std::vector<Action> actions;
  for (const MetadataPath path : {MetadataPath::ByName, MetadataPath::ByFlags}) {
    const std::string program(name(path));
    Command flags{"-c", "-o", program + ".o"};
    if (path == MetadataPath::ByFlags) {
      flags.emplace_back("-disable-concrete-type-metadata-mangled-name-accessors");
    }
    actions.push_back({Step::Compile, frontendCommand(flags, sources)});
    actions.push_back({Step::Link, {"swiftc", program + ".o", "-o", program}});
    actions.push_back({Step::Run, {"./" + program}});
  }
  return {std::move(sources), std::move(actions)};
}

class RecipeRunner {
 public:
  RecipeRunner(const Toolchain& toolchain, const RunOptions& options, const StopFlag& stop)
      : toolchain_(toolchain), options_(options), stop_(stop) {}

  Transcript follow(const Recipe& recipe) && {
    for (const syntax::Source& source : recipe.sources) scratch_.write(source.name, source.text);
    for (std::size_t i = 0; i < recipe.actions.size(); ++i) {
      const Action& action = recipe.actions[i];
      if (!(action.step == Step::Run ? runProbes(i, action) : take(i, action))) {
        return {std::move(entries_), false};
      }
    }
    return {std::move(entries_), true};
  }

 private:
  bool take(std::size_t index, const Action& action) {
    ProcessResult result = runCommand(toolchain_, action.command, scratch_.path(), options_, stop_);
    if (succeeded(result) && !action.product.empty()) result.out = scratch_.read(action.product);
    entries_.push_back({index, action.step, std::move(result)});
    return succeeded(entries_.back().result);
  }

  bool runProbes(std::size_t index, const Action& action) {
    Action rest = action;
    for (std::size_t done = 0; !take(index, rest);) {
      const std::size_t begun = probesBegun(entries_.back().result.out);
      if (begun == 0) return false;
      done += begun;
      rest.command = {action.command.front(), std::to_string(done)};
    }
    return true;
  }

  const Toolchain& toolchain_;
  const RunOptions& options_;
  const StopFlag& stop_;
  ScratchFolder scratch_;
  std::vector<Transcript::Entry> entries_;
};

}  // namespace

std::string_view name(Stage stage) {
  constexpr auto names =
      std::to_array<std::string_view>({"-typecheck", "-print-ast", "-emit-silgen", "-emit-sil",
                                       "-emit-ir", "-emit-module", "-c", "-c"});
  static_assert(names.size() == static_cast<std::size_t>(Stage::Program) + 1);
  return names.at(static_cast<std::size_t>(stage));
}

Command frontendCommand(const Command& flags, const Sources& inputs, std::string_view module) {
  Command words{"swift-frontend"};
  words.insert(words.end(), flags.begin(), flags.end());
  words.insert(words.end(), {"-diagnostic-style", "llvm", "-debug-diagnostic-names",
                             "-suppress-warnings", "-module-name", std::string(module)});
  for (const syntax::Source& source : inputs) words.push_back(source.name);
  return words;
}

Recipe recipeFor(Stage stage, Sources sources) {
  if (stage == Stage::Serialize) return serializationRecipe(std::move(sources));
  if (stage == Stage::Metadata) return metadataRecipe(std::move(sources));
  Command flags{std::string(name(stage))};
  if (stage == Stage::Sil) flags.emplace_back("-sil-verify-all");
  if (stage == Stage::DebugIr) flags.insert(flags.end(), {"-g", "-enable-round-trip-debug-types"});
  Command command = frontendCommand(flags, sources);
  return {std::move(sources), {{Step::Compile, std::move(command)}}};
}

Recipe recipeOf(Sources sources, const std::vector<Command>& commands) {
  Recipe recipe{std::move(sources), {}};
  for (const Command& command : commands) {
    const std::string tool = command.empty() ? "" : command.front();
    const bool isBuilt = tool.starts_with("./") && tool.rfind('/') == 1;
    if (!isBuilt && tool != "swift-frontend" && tool != "swiftc") {
      throw ToolchainError(fmt::format("'{}' is no tool that builds a program", tool));
    }
    recipe.actions.push_back({isBuilt            ? Step::Run
                              : tool == "swiftc" ? Step::Link
                                                 : Step::Compile,
                              command});
  }
  if (commands.empty()) throw ToolchainError("a program has no commands");
  return recipe;
}

Transcript follow(const Recipe& recipe, const Toolchain& toolchain, const RunOptions& options,
                  const StopFlag& stop) {
  return RecipeRunner(toolchain, options, stop).follow(recipe);
}

std::vector<std::string> outputsOf(const Transcript& transcript, const Recipe& recipe) {
  const bool several = recipe.actions.size() > 1;
  std::vector<std::string> outputs(transcript.entries.back().action + 1);
  for (const auto& [index, step, result] : transcript.entries) {
    const Action& action = recipe.actions.at(index);
    std::string& output = outputs[index];
    if (several && output.empty()) output = fmt::format("$ {}\n", fmt::join(action.command, " "));
    output += result.err;
    if (!action.product.empty() && succeeded(result)) output += "$ cat " + action.product + "\n";
    output += result.out;
    if (several && !succeeded(result)) output += fmt::format("({})\n", describeEnding(result));
  }
  return outputs;
}

}  // namespace wrtcheck::swift

#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/syntax/parser.h"

// Users' files, folders and packages as the modules that a compiler would be given.
namespace wrtcheck::harness {

class ModuleCompiler;

struct ModuleOptions {
  std::optional<std::string> languageMode{};  // -swift-version
  std::vector<std::string> defines{};         // -D
  std::vector<std::string> includeFolders{};  // -I
};

struct SourceModule {
  std::string name;
  std::vector<syntax::Source> sources;
  ModuleOptions options{};
  std::vector<std::string> flags{};  // Any others of its manifest.
  std::vector<std::size_t>
      dependencies{};             // All that it imports, at any depth; those come earlier.
  bool requested = true;          // False for one that is only there to be imported.
  std::set<std::string> focus{};  // The names of the sources that were asked for; empty for all.

  [[nodiscard]] bool isInFocus(const std::string& file) const {
    return focus.empty() || focus.contains(file);
  }
};
using SourceModules = std::vector<SourceModule>;

// A package gives its targets that speak of differentiation, with what they import. All other paths
// form one module. `options` add to a manifest's. Without a compiler, the targets are the folders
// in Sources and Tests. Throws InputError, syntax::ParseError and swift::ToolchainError.
[[nodiscard]] SourceModules readModules(const std::vector<std::string>& paths,
                                        const ModuleOptions& options, ModuleCompiler* compiler);

// The package in whose Sources or Tests the path lies, unless it is a package itself.
[[nodiscard]] std::optional<std::filesystem::path> packageAround(const std::string& path);

// As readModules, but files of one package's targets give those targets, with the files in focus.
// By itself, such a file would lack the declarations, conformances and imports of the others.
[[nodiscard]] SourceModules readModulesInContext(const std::vector<std::string>& paths,
                                                 const ModuleOptions& options,
                                                 ModuleCompiler* compiler);

// How a compiler of this version evaluates `#if` in the module.
[[nodiscard]] syntax::ParseOptions parseOptionsOf(const SourceModules& modules, std::size_t index,
                                                  const std::optional<std::string>& version);

// Whether files that lie together are programs of their own: two declare the same thing, or one
// that is not main.swift has top-level code. Throws syntax::ParseError.
[[nodiscard]] bool areSeparatePrograms(const std::vector<syntax::Source>& sources,
                                       const syntax::ParseOptions& options);

// The same files under names that any compiler takes, and that its messages can be read with.
[[nodiscard]] std::vector<syntax::Source> withPlainNames(std::vector<syntax::Source> sources);

}  // namespace wrtcheck::harness

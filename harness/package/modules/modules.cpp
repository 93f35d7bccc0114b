#include "harness/package/modules/modules.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "harness/io/files.h"
#include "harness/package/modules/module_compiler.h"
#include "harness/package/swiftpm/workspace.h"
#include "model/syntax/lexer.h"
#include "model/syntax/printer.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;

// A target, whose settings are asked for only if it is needed.
struct PackageTarget {
  SourceModule module;
  std::function<swiftpm::Settings()> settings;
};

void requireValid(const ModuleOptions& options) {
  const std::string mode = options.languageMode.value_or("5");
  if (mode != "4" && mode != "4.2" && mode != "5" && mode != "6")
    throw InputError(fmt::format("-swift-version: '{}' is none of 4, 4.2, 5 and 6", mode));
  for (const std::string& name : options.defines) {
    if (name.empty() || name.find_first_of("=- \t") != std::string::npos)
      throw InputError(fmt::format("-D: '{}' is not a name; a Swift flag has no value", name));
  }
  for (const std::string& folder : options.includeFolders) {
    std::error_code ignored;
    if (!fs::is_directory(folder, ignored)) throw InputError("-I " + folder + ": no such folder");
  }
}

bool speaksOfDifferentiation(const SourceModule& module) {
  return std::ranges::any_of(module.sources, [](const syntax::Source& source) {
    return std::ranges::any_of(
        std::array{"ifferentia", "erivative", "@transpose", "radient", "ullback"},
        [&](const char* part) { return swift::mentions(source.text, part); });
  });
}

// Under any `#if`, and with the word before the module in `import struct M.S`.
std::set<std::string> importedNames(const SourceModule& module) {
  std::set<std::string> names;
  for (const syntax::Source& source : module.sources) {
    const syntax::SourceText text(source);
    const std::vector<syntax::Token> tokens = tokenize(text);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      if (!tokens[i].is("import")) continue;
      names.emplace(tokens[i + 1].text);
      if (!tokens[i + 2].startsLine()) names.emplace(tokens[i + 2].text);
    }
  }
  return names;
}

std::vector<PackageTarget> describedTargets(const fs::path& root,
                                            const swiftpm::Workspace& workspace) {
  std::vector<PackageTarget> targets;
  const swiftpm::Package& first = workspace.packages().front();
  for (const swiftpm::Package& package : workspace.packages()) {
    for (const swiftpm::Target& target : package.targets) {
      if (target.kind == swiftpm::Target::Kind::BuildTool) continue;
      SourceModule module{.name = target.module, .sources = {}, .requested = &package == &first};
      for (const fs::path& file : target.sources) {
        const fs::path name = root / file.lexically_relative(first.folder);
        module.sources.push_back({name.lexically_normal().string(), readFile(file)});
      }
      targets.push_back(
          {std::move(module),
           [&] { return workspace.settingsOf(package, target, swiftpm::Configuration::Debug); }});
    }
  }
  return targets;
}

std::vector<PackageTarget> conventionalTargets(const fs::path& root) {
  const std::string manifest = readFile(root / "Package.swift");
  const std::string_view tools = swift::after(manifest, "swift-tools-version");
  const std::size_t digit = tools.find_first_of("0123456789");
  const swiftpm::Settings settings{
      digit != std::string_view::npos && tools[digit] >= '6' ? "6" : "5",
      {"SWIFT_PACKAGE", "DEBUG"}};
  const auto hasSwift = [](const fs::path& folder) {
    const fs::recursive_directory_iterator files(folder);
    return std::any_of(begin(files), end(files), [](const fs::directory_entry& each) {
      return each.path().extension() == ".swift" || (each.is_symlink() && each.is_directory());
    });
  };
  std::set<fs::path> folders;
  for (const char* parent : {"Sources", "Tests"}) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / parent, missing)) {
      if (entry.path().extension() == ".swift") folders.insert(root / parent);
      if (entry.is_directory() && hasSwift(entry.path())) folders.insert(entry.path());
    }
  }
  if (folders.empty())
    throw InputError(root.string() +
                     ": without SwiftPM, a package's targets have to be in Sources");
  std::vector<PackageTarget> targets;
  targets.reserve(folders.size());
  for (const fs::path& folder : folders) {
    targets.push_back({{folder.filename().string(), readSources({folder.string()})},
                       [own = settings] { return own; }});
  }
  return targets;
}

// Appends the targets that matter, each after those that it imports.
class TargetSorter {
 public:
  TargetSorter(std::vector<PackageTarget> targets, ModuleOptions options, SourceModules& modules)
      : targets_(std::move(targets)), options_(std::move(options)), modules_(modules) {}

  void run() {
    for (PackageTarget& target : targets_) {
      target.module.requested = target.module.requested && speaksOfDifferentiation(target.module);
    }
    for (const PackageTarget& target : targets_) {
      if (target.module.requested) add(target);
    }
  }

 private:
  // None while the target is being added, as it is in a cycle.
  std::optional<std::size_t> add(const PackageTarget& target) {
    const auto [position, isNew] = positions_.try_emplace(&target);
    if (!isNew) return position->second;
    SourceModule module = target.module;
    const std::set<std::string> imported = importedNames(module);
    std::set<std::size_t> dependencies;
    for (const PackageTarget& other : targets_) {
      const auto index = imported.contains(other.module.name) ? add(other) : std::nullopt;
      if (!index) continue;
      dependencies.insert(*index);
      dependencies.insert(modules_[*index].dependencies.begin(),
                          modules_[*index].dependencies.end());
    }
    module.dependencies.assign(dependencies.begin(), dependencies.end());
    const swiftpm::Settings settings = target.settings();
    module.options = options_;
    module.options.languageMode = options_.languageMode.value_or(settings.languageMode);
    module.options.defines.insert(module.options.defines.end(), settings.defines.begin(),
                                  settings.defines.end());
    module.flags = settings.flags;
    module.flags.insert(module.flags.end(), {"-package-name", "package"});
    modules_.push_back(std::move(module));
    return position->second = modules_.size() - 1;
  }

  std::vector<PackageTarget> targets_;
  ModuleOptions options_;
  SourceModules& modules_;
  std::map<const PackageTarget*, std::optional<std::size_t>> positions_;
};

void addPackage(const fs::path& root, ModuleOptions options, ModuleCompiler* compiler,
                SourceModules& modules) {
  // Where `swift build` has left the modules of the packages that it fetched.
  if (const fs::path built = root / ".build/debug/Modules"; fs::is_directory(built))
    options.includeFolders.push_back(built.string());
  if (compiler == nullptr) {
    TargetSorter(conventionalTargets(root), std::move(options), modules).run();
    return;
  }
  const swiftpm::Workspace workspace(root, compiler->toolchain(), compiler->stop());
  TargetSorter(describedTargets(root, workspace), std::move(options), modules).run();
}

// Gives the files the names that the user has for them. False if one is in none of the modules.
bool focusOn(const std::vector<syntax::Source>& files, SourceModules& modules) {
  std::map<fs::path, std::string> wanted;
  for (const syntax::Source& file : files)
    wanted.emplace(fs::weakly_canonical(file.name), file.name);
  for (SourceModule& module : modules) {
    for (syntax::Source& source : module.sources) {
      const auto found = wanted.extract(fs::weakly_canonical(source.name));
      if (!found) continue;
      source.name = found.mapped();
      module.focus.insert(source.name);
    }
    module.requested = !module.focus.empty();
  }
  return wanted.empty();
}

}  // namespace

SourceModules readModules(const std::vector<std::string>& paths, const ModuleOptions& options,
                          ModuleCompiler* compiler) {
  requireValid(options);
  SourceModules modules;
  std::vector<std::string> loose;
  for (const std::string& path : paths) {
    if (swiftpm::isPackage(path)) {
      addPackage(path, options, compiler, modules);
    } else {
      loose.push_back(path);
    }
  }
  if (!loose.empty())
    modules.push_back({std::string(ast::defaultModuleName), readSources(loose), options});
  return modules;
}

std::optional<fs::path> packageAround(const std::string& path) {
  std::error_code missing;
  for (fs::path folder = fs::canonical(path, missing);
       folder.has_relative_path() && !swiftpm::isPackage(folder); folder = folder.parent_path()) {
    const bool holdsTargets = folder.filename() == "Sources" || folder.filename() == "Tests";
    if (holdsTargets && swiftpm::isPackage(folder.parent_path()))
      return fs::proximate(folder.parent_path());
  }
  return std::nullopt;
}

SourceModules readModulesInContext(const std::vector<std::string>& paths,
                                   const ModuleOptions& options, ModuleCompiler* compiler) {
  SourceModules alone = readModules(paths, options, compiler);
  const std::optional<fs::path> root = paths.empty() ? std::nullopt : packageAround(paths.front());
  const auto isInRoot = [&](const std::string& path) { return packageAround(path) == root; };
  if (!root || !std::ranges::all_of(paths, isInRoot)) return alone;
  SourceModules modules;
  try {
    addPackage(*root, options, compiler, modules);
  } catch (const swiftpm::PackageError&) {
    // The folders say which files belong together, even if SwiftPM cannot load the manifest.
    modules.clear();
    addPackage(*root, options, nullptr, modules);
  }
  return focusOn(alone.front().sources, modules) ? modules : alone;
}

syntax::ParseOptions parseOptionsOf(const SourceModules& modules, std::size_t index,
                                    const std::optional<std::string>& version) {
  const SourceModule& module = modules.at(index);
  syntax::ParseOptions options{.defines = module.options.defines};
  if (version)
    options.compiler =
        syntax::parseVersion(swift::before(*version, "-")).value_or(options.compiler);
  if (module.options.languageMode == "6") options.language = options.compiler;
  if (module.options.languageMode == "4.2") options.language = {4, 2, 0};
  if (module.options.languageMode == "4") options.language = {4, 1, 50};
  for (const std::size_t dependency : module.dependencies)
    options.importable.push_back(modules[dependency].name);
  for (const std::string& folder : module.options.includeFolders) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const fs::path& path = entry.path();
      if (path.extension() == ".swiftmodule" || path.extension() == ".swiftinterface")
        options.importable.push_back(path.stem().string());
    }
  }
  return options;
}

bool areSeparatePrograms(const std::vector<syntax::Source>& sources,
                         const syntax::ParseOptions& options) {
  const ast::Case program = syntax::parse(sources, options);
  std::map<std::string, const ast::SourceFile*> declaring;
  for (const ast::SourceFile& file : program.modules.front().files) {
    for (const ast::Decl& decl : file.declarations) {
      const auto* code = decl.as<ast::Verbatim>();
      const bool declares =
          code == nullptr || code->text.starts_with('#') ||
          std::ranges::any_of(std::array{"operator", "precedencegroup", "macro", "let", "var"},
                              [&](const char* word) { return code->text.starts_with(word); });
      if (!declares && fs::path(file.name).filename() != "main.swift") return true;
      const bool isPrivate = decl.modifiers.access == ast::Access::Private ||
                             decl.modifiers.access == ast::Access::FilePrivate;
      if (decl.name.empty() || isPrivate || decl.as<ast::ImportDecl>() != nullptr) continue;
      ast::Decl header{decl.name, ast::ImportDecl{}};
      if (const ast::Signature* signature = signatureOf(decl))
        header.node = ast::FunctionDecl{*signature};
      if (declaring.try_emplace(syntax::print(header), &file).first->second != &file) return true;
    }
  }
  return false;
}

std::vector<syntax::Source> withPlainNames(std::vector<syntax::Source> sources) {
  bool hasMain = false;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const bool isMain = !hasMain && fs::path(sources[i].name).filename() == "main.swift";
    hasMain |= isMain;
    sources[i].name = sources.size() == 1 ? std::string(ast::defaultFileName)
                      : isMain            ? "main.swift"
                                          : fmt::format("file{}.swift", i + 1);
  }
  return sources;
}

}  // namespace wrtcheck::harness

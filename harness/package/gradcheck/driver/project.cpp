#include "harness/package/gradcheck/driver/project.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "harness/io/files.h"
#include "harness/package/gradcheck/source/outline.h"

namespace wrtcheck::gradcheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view runtimeSource =
#include "runtime.inc"
    ;

void replaceAll(std::string& text, std::string_view old, std::string_view replacement) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += replacement.size())
    text.replace(at, old.size(), replacement);
}

std::string stringLiteral(std::string text) {
  replaceAll(text, "\\", "\\\\");
  replaceAll(text, "\"", "\\\"");
  replaceAll(text, "\n", "\\n");
  return "\"" + text + "\"";
}

struct TopLevel {
  bool hasStatements = false;
  std::optional<std::size_t> mainAttribute{};  // Its offset.
};

TopLevel topLevelOf(const syntax::Source& source) {
  Outline outline;
  try {
    addFile(outline, source, "");
  } catch (const syntax::ParseError&) {
    return {};  // The compiler will say what is wrong with it.
  }
  const File& file = outline.files.front();
  TopLevel found{!file.statements.empty()};
  if (file.mainAttribute) found.mainAttribute = file.startOf(*file.mainAttribute);
  return found;
}

// The driver has an entry point of its own.
std::string withoutMainAttribute(std::string text) {
  if (const auto offset = topLevelOf({"", text}).mainAttribute)
    text.erase(*offset, std::strlen("@main"));
  return text;
}

// Files that are one module, with no manifest.
class LooseFiles : public Project {
 public:
  LooseFiles(const std::string& path, BuildOptions options, const swift::StopFlag& stop)
      : options_(std::move(options)), stop_(stop) {
    std::vector<syntax::Source> sources = harness::readSources({path});
    for (syntax::Source& source : sources) {
      const TopLevel top = topLevelOf(source);
      hasMainAttribute_ = hasMainAttribute_ || top.mainAttribute;
      const bool isScript =
          !top.mainAttribute && (top.hasStatements || sources.size() == 1 ||
                                 fs::path(source.name).filename() == "main.swift");
      files_.push_back({std::move(source), "Checked", isScript});
    }
  }

  [[nodiscard]] const std::vector<ProjectFile>& files() const override { return files_; }

  swift::ProcessResult buildOriginal() override {
    swift::Command command = compiler({"-c"});
    if (hasMainAttribute_) command.emplace_back("-parse-as-library");
    const auto script = std::find_if(files_.begin(), files_.end(),
                                     [](const ProjectFile& file) { return file.isScript; });
    const auto scriptIndex = static_cast<std::size_t>(script - files_.begin());
    for (std::size_t i = 0; i < files_.size(); ++i) {
      command.push_back(i == scriptIndex ? "main.swift" : compiledName(i));
      scratch_.write(command.back(), files_[i].source.text);
    }
    swift::ProcessResult result = run(command);
    replaceAll(result.err, "main.swift", compiledName(scriptIndex));
    return result;
  }

  swift::ProcessResult build(const Overlay& overlay) override {
    if (!fs::exists(scratch_.path() / "runtime.o")) {
      scratch_.write("runtime.swift", runtimeSource);
      swift::ProcessResult result =
          run({"swiftc", "-parse-as-library", "-module-name", "WrtcheckRuntime", "-emit-module",
               "-whole-module-optimization", "-suppress-warnings", "-c", "runtime.swift", "-o",
               "runtime.o"});
      if (!succeeded(result)) return result;
    }
    swift::Command command =
        compiler({"-suppress-warnings", "-I", ".", "-o", "driver", "runtime.o", "main.swift"});
    scratch_.write("main.swift", overlay.main);
    for (std::size_t i = 0; i < files_.size(); ++i) {
      command.push_back(compiledName(i));
      scratch_.write(command.back(),
                     hasMainAttribute_ ? withoutMainAttribute(overlay.texts[i]) : overlay.texts[i]);
    }
    return run(command);
  }

  // The user's names might pass for flags, or be equal in different folders.
  [[nodiscard]] std::string compiledName(std::size_t file) const override {
    return fmt::format("wrtcheck-file-{}.swift", file);
  }
  [[nodiscard]] std::string forUser(std::string output) const override {
    for (std::size_t i = 0; i < files_.size(); ++i)
      replaceAll(output, compiledName(i), files_[i].source.name);
    return output;
  }
  [[nodiscard]] fs::path folder() const override { return scratch_.path(); }
  [[nodiscard]] std::string executable() const override { return "./driver"; }

 private:
  [[nodiscard]] swift::Command compiler(const std::vector<std::string>& arguments) const {
    swift::Command command{"swiftc", "-module-name", "Checked"};
    if (options_.configuration == swiftpm::Configuration::Release)
      command.insert(command.end(), {"-O", "-whole-module-optimization"});
    command.insert(command.end(), options_.flags.begin(), options_.flags.end());
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
  }
  [[nodiscard]] swift::ProcessResult run(const swift::Command& command) const {
    return runCommand(options_.toolchain, command, scratch_.path(), {options_.timeLimit}, stop_);
  }

  BuildOptions options_;
  const swift::StopFlag& stop_;
  swift::ScratchFolder scratch_;
  std::vector<ProjectFile> files_;
  bool hasMainAttribute_ = false;
};

// The driver is one more executable of the package, and the run-time support one more dependency.
class SwiftPackage : public Project {
 public:
  SwiftPackage(const fs::path& path, BuildOptions options, const swift::StopFlag& stop)
      : options_(std::move(options)), workspace_(path, options_.toolchain, stop) {
    const fs::path root = workspace_.packages().front().folder;
    for (const swiftpm::Package& package : workspace_.packages()) {
      for (const swiftpm::Target* target : targetsOf(package)) {
        for (const fs::path& source : target->sources) {
          ProjectFile file{{source.lexically_relative(root), harness::readFile(source)},
                           target->module};
          file.isScript = target->kind == swiftpm::Target::Kind::Executable &&
                          (target->sources.size() == 1 || source.filename() == "main.swift") &&
                          !topLevelOf(file.source).mainAttribute;
          targets_.push_back(target);
          files_.push_back(std::move(file));
          paths_.push_back(source);
        }
      }
    }
  }

  [[nodiscard]] const std::vector<ProjectFile>& files() const override { return files_; }
  [[nodiscard]] std::vector<std::string> unreadDependencies() const override {
    std::vector<std::string> names;
    for (const swiftpm::Package& package : workspace_.packages())
      names.insert(names.end(), package.uncopied.begin(), package.uncopied.end());
    return names;
  }

  swift::ProcessResult buildOriginal() override {
    for (const auto& [path, text] : manifests_) update(path, text);
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (compiledName(i) != paths_[i]) fs::remove(compiledName(i));
      update(paths_[i], files_[i].source.text);
    }
    return workspace_.build(options_.configuration, compilerFlags(), options_.timeLimit);
  }

  swift::ProcessResult build(const Overlay& overlay) override {
    update(runtimeFolder() / "Package.swift",
           "// swift-tools-version:5.9\nimport PackageDescription\nlet package = Package(name: "
           "\"WrtcheckRuntime\",\n  products: [.library(name: \"WrtcheckRuntime\", targets: "
           "[\"WrtcheckRuntime\"])],\n  targets: [.target(name: \"WrtcheckRuntime\", "
           "swiftSettings: [.unsafeFlags([\"-Onone\"])])])\n");
    update(runtimeFolder() / "Sources/WrtcheckRuntime/runtime.swift", runtimeSource);
    update(folder() / "WrtcheckDriver/main.swift", overlay.main);
    for (const std::size_t file : overlay.probed) {
      if (isExecutable(file)) converted_.insert(targets_[file]);
    }
    for (const swiftpm::Package& package : workspace_.packages()) extendManifests(package);
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (compiledName(i) != paths_[i]) fs::remove(paths_[i]);
      if (!isExecutable(i)) update(paths_[i], overlay.texts[i]);
      if (converted_.contains(targets_[i]))
        update(compiledName(i), withoutMainAttribute(overlay.texts[i]));
    }
    std::vector<std::string> arguments = compilerFlags();
    arguments.insert(arguments.end(), {"--product", "WrtcheckDriver", "-debug-info-format", "none",
                                       "-Xswiftc", "-no-warnings-as-errors"});
    return workspace_.build(options_.configuration, arguments, options_.timeLimit);
  }

  [[nodiscard]] std::string compiledName(std::size_t file) const override {
    const bool isRenamed =
        converted_.contains(targets_[file]) && paths_[file].filename() == "main.swift";
    return isRenamed ? paths_[file].parent_path() / "Wrtcheckmain.swift" : paths_[file];
  }
  [[nodiscard]] std::string forUser(std::string output) const override {
    return workspace_.withOriginalPaths(output);
  }
  [[nodiscard]] fs::path folder() const override { return workspace_.packages().front().folder; }
  [[nodiscard]] std::string executable() const override {
    const fs::path products = workspace_.productsFolder(options_.configuration);
    return "." / products.lexically_relative(folder()) / "WrtcheckDriver";
  }

 private:
  [[nodiscard]] bool isExecutable(std::size_t file) const {
    return targets_[file]->kind == swiftpm::Target::Kind::Executable;
  }
  [[nodiscard]] fs::path runtimeFolder() const { return workspace_.scratch() / "WrtcheckRuntime"; }

  [[nodiscard]] std::vector<std::string> compilerFlags() const {
    std::vector<std::string> arguments;
    for (const std::string& flag : options_.flags)
      arguments.insert(arguments.end(), {"-Xswiftc", flag});
    return arguments;
  }

  // Of a dependency, only the libraries count.
  [[nodiscard]] std::vector<const swiftpm::Target*> targetsOf(
      const swiftpm::Package& package) const {
    std::vector<const swiftpm::Target*> targets;
    for (const swiftpm::Target& target : package.targets) {
      if (target.kind == swiftpm::Target::Kind::Library ||
          (target.kind == swiftpm::Target::Kind::Executable && package.folder == folder())) {
        targets.push_back(&target);
      }
    }
    std::sort(targets.begin(), targets.end(),
              [](const auto* one, const auto* other) { return one->name < other->name; });
    return targets;
  }

  // An unchanged file keeps its time, and is not compiled again.
  static void update(const fs::path& path, std::string_view text) {
    fs::create_directories(path.parent_path());
    if (!fs::exists(path) || harness::readFile(path) != text) harness::writeFile(path, text);
  }

  [[nodiscard]] std::string namesOf(const swiftpm::Package& package) const {
    std::vector<std::string> names;
    for (const swiftpm::Target* target : targetsOf(package))
      names.push_back(stringLiteral(target->name));
    return fmt::format("([{}] as [String])", fmt::join(names, ", "));
  }

  // SwiftPM links no executable into another, so one with probes becomes a library.
  static std::string conversionOf(const swiftpm::Target& target, const std::string& variable) {
    return fmt::format(R"(
{0}.products.removeAll {{ ($0 as? Product.Executable)?.targets.contains({1}) == true }}
{0}.targets = {0}.targets.map {{ old in
  if old.name != {1} {{ return old }}
  let new = Target.target(name: old.name, dependencies: old.dependencies, exclude: old.exclude)
  new.sources = old.sources?.map {{
    $0.split(separator: "/").last == "main.swift" ? $0.dropLast(10) + "Wrtcheckmain.swift" : $0
  }}
  (new.resources, new.plugins, new.cSettings) = (old.resources, old.plugins, old.cSettings)
  (new.swiftSettings, new.linkerSettings) = (old.swiftSettings, old.linkerSettings)
  return new
}}
)",
                       variable, stringLiteral(target.name));
  }

  [[nodiscard]] std::string additionsTo(const swiftpm::Package& package,
                                        const std::string& variable) const {
    std::string text = fmt::format("\n{}.dependencies.append(.package(path: {}))\n", variable,
                                   stringLiteral(runtimeFolder()));
    for (const swiftpm::Target* target : targetsOf(package)) {
      if (converted_.contains(target)) text += conversionOf(*target, variable);
      // With a second target, SwiftPM would no longer look for the first in `Sources` itself.
      text += fmt::format(
          R"(for wrtcheckTarget in {}.targets where wrtcheckTarget.name == {} {{
  wrtcheckTarget.dependencies.append(.product(name: "WrtcheckRuntime", package: "WrtcheckRuntime"))
  wrtcheckTarget.path = {}
}}
)",
          variable, stringLiteral(target->name),
          stringLiteral(target->folder.lexically_relative(package.folder)));
    }
    const auto productOf = [&](const swiftpm::Package& each) {
      return fmt::format("\"WrtcheckAll{}\"", &each - workspace_.packages().data());
    };
    if (package.folder != folder()) {
      if (targetsOf(package).empty()) return "";
      return text + fmt::format("{}.products.append(.library(name: {}, targets: {}))\n", variable,
                                productOf(package), namesOf(package));
    }
    text += fmt::format(
        "var wrtcheckAll = {}.map {{ Target.Dependency.target(name: $0) }}\n"
        "wrtcheckAll.append(.product(name: \"WrtcheckRuntime\", package: \"WrtcheckRuntime\"))\n",
        namesOf(package));
    for (const swiftpm::Package& other : workspace_.packages()) {
      if (&other == &package || targetsOf(other).empty()) continue;
      const std::string name = stringLiteral(other.folder.filename());
      if (std::count(package.local.begin(), package.local.end(), other.folder) == 0) {
        text += fmt::format("{}.dependencies.append(.package(path: {}))\n", variable,
                            stringLiteral(other.folder));
      }
      text += fmt::format("wrtcheckAll.append(.product(name: {}, package: {}))\n", productOf(other),
                          name);
    }
    return text + fmt::format(
                      "{}.targets.append(.executableTarget(name: \"WrtcheckDriver\", dependencies: "
                      "wrtcheckAll, path: \"WrtcheckDriver\"))\n",
                      variable);
  }

  static std::string packageVariable(const std::string& manifest) {
    const File file({"Package.swift", manifest}, "");
    for (std::size_t i = 2; i + 1 < file.tokens.size(); ++i) {
      if (file.tokens[i].is("Package") && file.tokens[i - 1].is("=") &&
          file.tokens[i + 1].is("(") && !file.tokens[i - 2].is("Package")) {
        return std::string(file.tokens[i - 2].text);
      }
    }
    return "package";
  }

  void extendManifests(const swiftpm::Package& package) {
    for (const fs::directory_entry& entry : fs::directory_iterator(package.folder)) {
      const std::string name = entry.path().filename();
      if (name != "Package.swift" && !name.starts_with("Package@swift-")) continue;
      if (!manifests_.contains(entry)) manifests_[entry] = harness::readFile(entry);
    }
    for (const auto& [path, text] : manifests_) {
      if (path.parent_path() == package.folder)
        update(path, text + additionsTo(package, packageVariable(text)));
    }
  }

  BuildOptions options_;
  swiftpm::Workspace workspace_;
  std::vector<ProjectFile> files_;
  std::vector<fs::path> paths_;
  std::vector<const swiftpm::Target*> targets_;  // For each file.
  std::set<const swiftpm::Target*> converted_;
  std::map<fs::path, std::string> manifests_;  // As the user wrote them.
};

}  // namespace

std::unique_ptr<Project> openProject(const std::string& path, BuildOptions options,
                                     const swift::StopFlag& stop) {
  const fs::path folder = fs::path(path).filename() == "Package.swift"
                              ? fs::absolute(path).parent_path()
                              : fs::path(path);
  if (!path.empty() && swiftpm::isPackage(folder))
    return std::make_unique<SwiftPackage>(folder, std::move(options), stop);
  return std::make_unique<LooseFiles>(path, std::move(options), stop);
}

}  // namespace wrtcheck::gradcheck

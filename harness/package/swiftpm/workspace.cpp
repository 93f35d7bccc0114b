#include "harness/package/swiftpm/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "oracles/swift/text.h"

namespace wrtcheck::swiftpm {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr swift::Seconds manifestTimeLimit{120};
constexpr std::uint64_t buildMemoryBytes = std::uint64_t{16} << 30U;

std::string nameOf(Configuration configuration) {
  return configuration == Configuration::Debug ? "debug" : "release";
}

bool isInside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

// Follows links, except those that lead back into a folder in `open`.
void copyFolder(const fs::path& from, const fs::path& to, std::vector<fs::path>& open) {
  const fs::path real = fs::canonical(from);
  const auto holds = [&](const fs::path& folder) { return isInside(folder, real); };
  if (open.size() > 1 && std::any_of(open.begin() + 1, open.end(), holds)) return;
  if (real == open.front()) return;
  open.push_back(real);
  fs::create_directories(to);
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const fs::path name = entry.path().filename();
    std::error_code dangling;
    if (name == ".build" || name == ".git") continue;
    if (entry.is_directory(dangling)) {
      copyFolder(entry.path(), to / name, open);
    } else if (entry.is_regular_file(dangling) && !fs::exists(to / name)) {
      fs::copy_file(entry.path(), to / name);
      fs::permissions(to / name, fs::perms::owner_write, fs::perm_options::add);
    }
  }
  open.pop_back();
}

Target readTarget(const Json& described, const fs::path& package) {
  const std::string type = described.at("type");
  Target target{described.at("name"), described.at("c99name")};
  target.kind = type == "library"      ? Target::Kind::Library
                : type == "executable" ? Target::Kind::Executable
                : type == "test"       ? Target::Kind::Test
                                       : Target::Kind::BuildTool;
  target.folder = (package / described.at("path").get<std::string>()).lexically_normal();
  for (const Json& source : described.at("sources"))
    target.sources.push_back((target.folder / source.get<std::string>()).lexically_normal());
  target.dependencies = described.value("target_dependencies", std::vector<std::string>());
  return target;
}

bool applies(const Json& setting, Configuration configuration) {
  const Json condition = setting.value("condition", Json());
  if (setting.at("tool") != "swift") return false;
  if (condition.is_null()) return true;
  const Json platforms = condition.value("platformNames", Json::array());
  const Json wanted = condition.value("config", Json());
  return (platforms.empty() || std::count(platforms.begin(), platforms.end(), "linux") > 0) &&
         (wanted.is_null() || wanted == nameOf(configuration));
}

void addSetting(const Json& kind, Settings& settings) {
  const std::string name = kind.begin().key();
  const Json value = kind.begin()->value("_0", Json());
  if (name == "define") settings.defines.push_back(value);
  if (name == "swiftLanguageMode" || name == "swiftLanguageVersion") settings.languageMode = value;
  if (name == "enableUpcomingFeature")
    settings.flags.insert(settings.flags.end(), {"-enable-upcoming-feature", value});
  if (name == "enableExperimentalFeature")
    settings.flags.insert(settings.flags.end(), {"-enable-experimental-feature", value});
  if (name != "unsafeFlags") return;
  for (const Json& flag : value) settings.flags.push_back(flag);
}

}  // namespace

bool isPackage(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / "Package.swift", ignored);
}

Workspace::Workspace(const fs::path& package, swift::Toolchain toolchain,
                     const swift::StopFlag& stop)
    : toolchain_(std::move(toolchain)),
      stop_(stop),
      mirror_(fs::canonical(scratch_.path()) / "copy"),
      tools_(toolchain_.folder) {
  if (!fs::exists(tools_ / "swift-build")) tools_ = swift::toolchainFolderOnPath().value_or(tools_);
  if (!fs::exists(tools_ / "swift-build")) {
    throw swift::ToolchainError(
        fmt::format("a package needs SwiftPM, but there is no swift-build in {} or on PATH",
                    toolchain_.folder.string()));
  }
  load(fs::canonical(package));
}

void Workspace::load(const fs::path& original) {
  const fs::path folder = mirror_ / original.relative_path();
  const auto isLoaded = [&](const Package& package) { return package.folder == folder; };
  if (std::any_of(packages_.begin(), packages_.end(), isLoaded)) return;
  if (!isPackage(original))
    throw PackageError(fmt::format("the dependency {} has no Package.swift", original.string()));
  std::vector<fs::path> open{mirror_.parent_path()};
  copyFolder(original, folder, open);

  const Json described = Json::parse(ask({"describe", "--type", "json"}, folder));
  Package package{described.at("name"), folder};
  for (const Json& target : described.at("targets")) {
    if (target.at("module_type") == "SwiftTarget")
      package.targets.push_back(readTarget(target, folder));
  }
  std::vector<fs::path> local;
  for (const Json& dependency : described.at("dependencies")) {
    const fs::path path = dependency.value("path", "");
    if (dependency.at("type") == "fileSystem" && isInside(path, mirror_)) {
      local.push_back(originalOf(path));
      package.local.push_back(path);
    } else {
      package.uncopied.push_back(dependency.at("identity"));
    }
  }
  packages_.push_back(std::move(package));
  for (const fs::path& path : local) load(path);
}

fs::path Workspace::originalOf(const fs::path& copy) const {
  return "/" / copy.lexically_relative(mirror_);
}

std::string Workspace::withOriginalPaths(const std::string& text) const {
  const std::string& prefix = mirror_.native();
  std::string result;
  std::size_t from = 0;
  for (std::size_t at = 0; (at = text.find(prefix, from)) != std::string::npos;
       from = at + prefix.size()) {
    result.append(text, from, at - from);
  }
  return result.append(text, from);
}

Settings Workspace::settingsOf(const Package& package, const Target& target,
                               Configuration configuration) const {
  const Json manifest = Json::parse(ask({"dump-package"}, package.folder));
  const std::string tools = manifest.at("toolsVersion").at("_version");
  Settings settings{tools < "6" ? "5" : "6", {"SWIFT_PACKAGE"}};
  if (const Json modes = manifest.value("swiftLanguageVersions", Json()); !modes.empty())
    settings.languageMode = *std::max_element(modes.begin(), modes.end());
  if (configuration == Configuration::Debug) settings.defines.emplace_back("DEBUG");
  for (const Json& each : manifest.at("targets")) {
    if (each.at("name") != target.name) continue;
    for (const Json& setting : each.at("settings")) {
      if (applies(setting, configuration)) addSetting(setting.at("kind"), settings);
    }
  }
  return settings;
}

swift::ProcessResult Workspace::build(Configuration configuration,
                                      const std::vector<std::string>& arguments,
                                      swift::Seconds timeLimit) const {
  std::vector<std::string> all{"--configuration", nameOf(configuration), "--disable-index-store"};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return run("swift-build", all, packages_.front().folder, timeLimit);
}

fs::path Workspace::productsFolder(Configuration configuration) const {
  return packages_.front().folder / ".build" / nameOf(configuration);
}

swift::ProcessResult Workspace::run(const std::string& tool,
                                    const std::vector<std::string>& arguments,
                                    const fs::path& folder, swift::Seconds timeLimit) const {
  swift::Invocation invocation{tools_ / tool,
                               arguments,
                               folder,
                               {"SWIFT_BACKTRACE=enable=no", "LLVM_DISABLE_SYMBOLIZATION=1",
                                "TMPDIR=" + scratch_.path().string(),
                                "SWIFT_EXEC=" + (toolchain_.folder / "swiftc").string(),
                                "SWIFT_EXEC_MANIFEST=" + (tools_ / "swiftc").string()},
                               {.time = timeLimit, .memoryBytes = buildMemoryBytes}};
  return swift::runProcess(invocation, stop_);
}

std::string Workspace::ask(const std::vector<std::string>& arguments,
                           const fs::path& folder) const {
  const swift::ProcessResult result = run("swift-package", arguments, folder, manifestTimeLimit);
  // What the manifest prints comes first.
  const std::size_t start = result.out.starts_with("{\n") ? 0 : result.out.find("\n{\n");
  if (succeeded(result) && start != std::string::npos) return result.out.substr(start);
  throw PackageError(withOriginalPaths(
      fmt::format("SwiftPM cannot load {}: {}\n{}", (folder / "Package.swift").string(),
                  describeEnding(result), swift::trimmed(result.err))));
}

}  // namespace wrtcheck::swiftpm

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "generators/program/grammar/programs.h"
#include "harness/commands/command.h"
#include "harness/findings/summary.h"
#include "oracles/swift/process.h"

// Arguments that several commands take. All of these throw InputError.
namespace wrtcheck::harness {

// Such as `90`, `90s`, `1.5m` or `1h30m`.
[[nodiscard]] swift::Seconds parseDuration(std::string_view option, const std::string& text);
// `I/N`. Shards may be counted from 0 or from 1, since N/N is the same as 0/N.
[[nodiscard]] Shard parseShard(const std::string& text);
// Each once. Throws ToolchainError for one that is there, but has no compiler.
[[nodiscard]] std::vector<std::filesystem::path> foldersOfToolchains(
    const std::vector<std::string>& paths, std::string_view option = "--toolchain");

// For a command that can do without one: the given one, or else any on PATH.
[[nodiscard]] std::optional<std::filesystem::path> optionalToolchainFolder(
    const std::optional<std::string>& given, bool noToolchain);

[[nodiscard]] ast::Dialect parseDialect(const std::string& text);
// That of `--without`.
[[nodiscard]] std::optional<ast::Rule> parseRule(const std::optional<std::string>& text);
// `--dialect`, into `name`.
[[nodiscard]] Option dialectOption(std::string& name);

[[nodiscard]] std::uint64_t randomSeed();

// Those of `--known`, or else those beside this program.
[[nodiscard]] std::vector<Finding> knownFindingsIn(const std::optional<std::string>& given);

// What to test, and against which known findings.
class TargetArguments {
 public:
  explicit TargetArguments(std::string defaultTimeout) : timeout_(std::move(defaultTimeout)) {}

  [[nodiscard]] std::vector<Option> options();

  // None under `--no-toolchain`. Throws swift::ToolchainError if no toolchain is to be found.
  [[nodiscard]] std::vector<std::filesystem::path> toolchainFolders() const;
  [[nodiscard]] std::vector<checks::Check> checks() const;
  [[nodiscard]] bool namesChecks() const { return checks_.has_value(); }
  [[nodiscard]] std::vector<Finding> knownFindings() const;
  [[nodiscard]] swift::Seconds timeLimit() const;

 private:
  std::vector<std::string> toolchains_;
  bool noToolchain_ = false;
  std::optional<std::string> checks_;
  std::optional<std::string> known_;
  std::string timeout_;
};

// Which features programs have.
class FeatureArguments {
 public:
  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] generators::Selection selection() const;

 private:
  std::optional<std::string> required_;
  std::optional<std::string> excluded_;
};

inline constexpr std::string_view noToolchainNotice =
    "No Swift toolchain is tested, only wrtcheck's own reference implementation.";

}  // namespace wrtcheck::harness

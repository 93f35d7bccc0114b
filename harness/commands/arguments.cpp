#include "harness/commands/arguments.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <random>

#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "harness/subjects/signature/reference_subject.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

template <typename Named>
std::string listOf(const std::vector<Named>& values) {
  std::vector<std::string_view> names;
  names.reserve(values.size());
  for (const Named value : values) names.push_back(name(value));
  return fmt::format("{}", fmt::join(names, ", "));
}

std::optional<double> secondsIn(std::string_view text) {
  const std::map<std::string_view, double> units{{"", 1},   {"ms", 0.001}, {"s", 1},
                                                 {"m", 60}, {"h", 3600},   {"d", 86400}};
  double total = 0;
  for (bool isFirst = true; !text.empty(); isFirst = false) {
    double amount = 0;
    const auto number = std::from_chars(text.begin(), text.end(), amount, std::chars_format::fixed);
    text.remove_prefix(number.ptr - text.begin());
    const auto unit = units.find(text.substr(0, text.find_first_of("0123456789")));
    if (number.ec != std::errc() || unit == units.end() || (unit->first.empty() && !isFirst)) {
      return std::nullopt;
    }
    total += amount * unit->second;
    text.remove_prefix(unit->first.size());
  }
  return total;
}

program::Features parseFeatures(std::string_view option, const std::optional<std::string>& text) {
  program::Features features;
  if (!text) return features;
  for (const std::string_view word : swift::split(*text, ',')) {
    const std::optional<program::Feature> feature = program::featureNamed(swift::trimmed(word));
    if (!feature) {
      throw InputError(fmt::format("{}: '{}' is no feature; choose from {}", option, word,
                                   listOf(program::Features::all().list())));
    }
    features.set(*feature);
  }
  return features;
}

}  // namespace

swift::Seconds parseDuration(std::string_view option, const std::string& text) {
  constexpr double year = 365 * 86400;
  const std::optional<double> seconds = secondsIn(text);
  if (seconds && *seconds > 0 && *seconds <= year) return swift::Seconds(*seconds);
  throw InputError(fmt::format(
      "{}: '{}' is not a time above zero and up to a year, such as 30s, 10m or 2h", option, text));
}

std::vector<std::filesystem::path> foldersOfToolchains(const std::vector<std::string>& paths,
                                                       std::string_view option) {
  std::vector<std::filesystem::path> folders;
  for (const std::string& path : paths) {
    const auto folder = swift::toolchainFolder(path);
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
      throw InputError(fmt::format("{} {}: no such file or folder", option, path));
    if (!folder) {
      throw swift::ToolchainError(
          fmt::format("{} {}: no swift-frontend there that can be run", option, path));
    }
    if (std::count(folders.begin(), folders.end(), *folder) == 0) folders.push_back(*folder);
  }
  return folders;
}

std::optional<std::filesystem::path> optionalToolchainFolder(
    const std::optional<std::string>& given, bool noToolchain) {
  if (noToolchain && given)
    throw InputError("--toolchain and --no-toolchain contradict each other");
  if (given) return foldersOfToolchains({*given}).front();
  return noToolchain ? std::nullopt : swift::toolchainFolderOnPath();
}

Shard parseShard(const std::string& text) {
  const auto index = swift::numberIn(swift::before(text, "/"));
  const auto count = swift::numberIn(swift::after(text, "/"));
  if (!index || !count || *count == 0 || *index > *count) {
    throw InputError(fmt::format("--shard: '{}' is not I/N with I at most N, such as 1/4", text));
  }
  return {*index % *count, *count};
}

ast::Dialect parseDialect(const std::string& text) {
  if (const auto dialect = ast::dialectNamed(text)) return *dialect;
  throw InputError(
      fmt::format("no dialect is named '{}'; choose from {}", text, listOf(ast::allDialects())));
}

std::optional<ast::Rule> parseRule(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  for (const ast::Rule rule : ast::allRules()) {
    if (name(rule) == *text) return rule;
  }
  throw InputError(
      fmt::format("--without: no rule is named '{}'; docs/rules.md lists them", *text));
}

Option dialectOption(std::string& name) {
  return {"--dialect", "D", fmt::format("{} (default: {})", listOf(ast::allDialects()), name),
          &name};
}

std::uint64_t randomSeed() { return std::random_device()(); }

std::vector<Option> TargetArguments::options() {
  return {
      {"--toolchain", "DIR", "A toolchain's bin folder or swiftc; repeatable (default: on PATH)",
       &toolchains_},
      {"--no-toolchain", "", "Test only wrtcheck's own reference implementation", &noToolchain_},
      {"--checks", "A,B", "Any of " + listOf(checks::allChecks()) + " (default: all)", &checks_},
      {"--known", "DIR", "The known findings (default: corpus/findings)", &known_},
      {"--timeout", "TIME",
       fmt::format("After which a compiler with one case counts as hung (default: {})", timeout_),
       &timeout_},
  };
}

std::vector<std::filesystem::path> TargetArguments::toolchainFolders() const {
  if (noToolchain_ && !toolchains_.empty()) {
    throw InputError("--toolchain and --no-toolchain contradict each other");
  }
  std::vector<std::filesystem::path> folders = foldersOfToolchains(toolchains_);
  if (noToolchain_ || !folders.empty()) return folders;
  if (const auto folder = swift::toolchainFolderOnPath()) return {*folder};
  throw swift::ToolchainError(
      "no Swift toolchain: PATH has no swiftc with a swift-frontend beside it. Give --toolchain "
      "DIR, or --no-toolchain to test only the reference implementation");
}

std::vector<checks::Check> TargetArguments::checks() const {
  std::vector<checks::Check> available =
      noToolchain_ ? ReferenceSubject::checks() : checks::allChecks();
  if (!checks_) return available;
  std::set<checks::Check> chosen;
  for (const std::string_view word : swift::split(*checks_, ',')) {
    const std::optional<checks::Check> check = checks::checkNamed(swift::trimmed(word));
    if (!check || std::count(available.begin(), available.end(), *check) == 0) {
      throw InputError(fmt::format("--checks: '{}' {}; choose from {}", word,
                                   check ? "needs a toolchain" : "is no check", listOf(available)));
    }
    chosen.insert(*check);
  }
  return {chosen.begin(), chosen.end()};
}

std::vector<Finding> TargetArguments::knownFindings() const { return knownFindingsIn(known_); }

std::vector<Finding> knownFindingsIn(const std::optional<std::string>& given) {
  if (given) return loadKnownList(*given);
  if (const auto folder = defaultKnownFolder()) return loadKnownList(*folder);
  show(stderr, "No known findings were found beside this program, so all count as new.\n");
  return {};
}

std::vector<Option> FeatureArguments::options() {
  return {
      {"--features", "A,B", "Features that every block of programs has switched on", &required_},
      {"--without", "A,B", "Features that no program has, nor any that needs them", &excluded_}};
}

generators::Selection FeatureArguments::selection() const {
  const generators::Selection chosen{parseFeatures("--features", required_),
                                     parseFeatures("--without", excluded_)};
  for (const program::Feature wanted : chosen.required.list()) {
    for (auto each = wanted; each != program::Feature::None; each = parentOf(each)) {
      if (!chosen.excluded.has(each)) continue;
      throw InputError(fmt::format("--features {} and --without {} contradict each other",
                                   name(wanted), name(each)));
    }
  }
  return chosen;
}

swift::Seconds TargetArguments::timeLimit() const { return parseDuration("--timeout", timeout_); }

}  // namespace wrtcheck::harness

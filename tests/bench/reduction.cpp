#include "tests/bench/reduction.h"

#include <benchmark/benchmark.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "harness/io/files.h"
#include "harness/subjects/text/search/names.h"
#include "harness/subjects/text/search/search.h"
#include "oracles/swift/crash.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"
#include "oracles/swift/toolchain.h"

namespace wrtcheck::harness {
namespace {

constexpr std::string_view reportsFolder = WRTCHECK_SOURCE_DIR "/corpus/reports/";
constexpr std::size_t copiesInLargeFile = 42;        // Of 120 lines each.
constexpr std::string_view largeReport = "68402-b";  // It crashes with and without assertions.

struct Report {
  std::string name;
  std::string text;
  std::vector<std::string> flags;
  std::string marker;  // What a compiler with assertions says.
};

std::vector<Report> readReports() {
  const auto index = nlohmann::json::parse(readFile(fmt::format("{}index.json", reportsFolder)));
  std::vector<Report> reports;
  for (const nlohmann::json& entry : index.at("reports")) {
    const std::string file = entry.at("file");
    reports.push_back({std::string(swift::before(file, ".")),
                       readFile(fmt::format("{}{}", reportsFolder, file)), entry.at("flags"),
                       entry.at("marker")});
  }
  return reports;
}

// The top-level declarations, with `suffix` after each name that one of them declares. Copies
// share their protocols, since two that are alike crash the compiler by themselves.
std::vector<std::string> declarationsOf(const std::string& text, const std::string& suffix = {}) {
  const reduction::Draft draft = reduction::draftOf(text);
  const reduction::Outline outline(draft);
  const reduction::Names names(outline);
  std::vector<std::string> declarations;
  for (const std::size_t index : outline.blocks().front().units) {
    if (!suffix.empty() && outline.is(outline.units()[index].keyword, "protocol")) continue;
    std::string& declaration = declarations.emplace_back();
    const reduction::Span span = outline.units()[index].span;
    for (std::size_t at = span.begin; at < span.end; ++at) {
      declaration += (at == 0 ? "\n" : draft[at].lead) + draft[at].text;
      const reduction::Binding* binding = names.bindingAt(at);
      if (binding == nullptr) continue;
      const reduction::Unit& home = outline.unitAt(binding->declarations.front());
      const bool isGlobal = home.block == 0 && home.keyword + 1 == binding->declarations.front();
      if (isGlobal && !outline.is(home.keyword, "protocol")) declaration += suffix;
    }
  }
  return declarations;
}

// Declarations of several lines that use each other, 120 lines for each copy.
std::vector<std::string> wovenCode(std::size_t copies) {
  const std::string text = readFile(fmt::format("{}surroundings.swift", reportsFolder));
  std::vector<std::string> all;
  for (std::size_t copy = 0; copy < copies; ++copy) {
    for (std::string& each : declarationsOf(text, copy == 0 ? "" : fmt::format("_{}", copy))) {
      all.push_back(std::move(each));
    }
  }
  return all;
}

// 120 declarations of one line each. C-Vise takes several times as long on the woven code.
std::vector<std::string> plainCode() {
  constexpr std::array forms{
      "\nstruct Point{0}: Differentiable {{ var x: Float; var y: Float }}",
      "\n@differentiable(reverse) func norm{0}(_ p: Point{0}) -> Float {{ p.x * p.x + p.y * {0} }}",
      "\n@differentiable(reverse, wrt: x) func scale{0}(_ x: Double, n: Int) -> Double {{ x * "
      "Double(n) }}",
      "\nfunc slope{0}(_ x: Double) -> Double {{ gradient(at: x) {{ scale{0}($0, n: {0}) }} }}"};
  std::vector<std::string> all;
  for (std::size_t line = 0; line < 120; ++line) {
    all.push_back(fmt::format(fmt::runtime(forms.at(line % forms.size())), line / forms.size()));
  }
  return all;
}

// With its declarations spread evenly among the others.
std::string buried(const std::string& text, std::vector<std::string> all) {
  const std::vector<std::string> own = declarationsOf(text);
  const std::size_t step = all.size() / own.size();
  for (std::size_t i = own.size(); i-- > 0;) {
    all.at(own[i].starts_with("\nimport") ? 0 : i * step).insert(0, own[i]);
  }
  return fmt::format("{}\n", fmt::join(all, "")).substr(1);
}

std::string shellWord(std::string_view text) {
  return fmt::format("'{}'", fmt::join(swift::split(text, '\''), "'\\''"));
}

// A folder with a buried report, and a compiler that counts its runs.
class Workbench {
 public:
  Workbench(const std::filesystem::path& toolchain, const Report& report, const std::string& text)
      : report_(report), toolchain_{toolchain, {}} {
    folder_.write("case.swift", text);
    writeScript("swift-frontend",
                fmt::format("echo >> {}\nexec {} \"$@\"", shellWord(pathOf("runs")),
                            shellWord((toolchain / "swift-frontend").string())));
    crash_ = crashOf("case.swift");
  }

  [[nodiscard]] bool crashes() const { return crash_.has_value(); }

  // None if the result does not have the fault of the input.
  std::optional<ReductionResult> reduce() {
    std::vector<std::string> arguments{"reduce", "case.swift", "--toolchain", pathOf(""), "--jobs",
                                       "1",      "-o",         "small.swift", "--"};
    arguments.insert(arguments.end(), report_.flags.begin(), report_.flags.end());
    if (!succeeded(run(WRTCHECK_PROGRAM, arguments))) return std::nullopt;
    const std::optional<swift::ProcessResult> again = crashOf("small.swift");
    if (!again ||
        signature(swift::readCrash(again->err)) != signature(swift::readCrash(crash_->err))) {
      return std::nullopt;
    }
    return resultIn("small.swift");
  }

  std::optional<ReductionResult> runCvise() {
    const swift::Crash crash = swift::readCrash(crash_ ? crash_->err : "");
    std::string marker = report_.marker;
    const bool hasMarker = crash_ && swift::mentions(crash_->err, marker);
    if (!hasMarker) marker = crash.frames.empty() ? "Stack dump" : crash.frames.front();
    writeScript("test.sh",
                fmt::format("SWIFT_BACKTRACE=enable=no {} {} {} case.swift 2>&1 | grep -qF {}",
                            hasMarker ? "LLVM_DISABLE_SYMBOLIZATION=1" : "",
                            shellWord(pathOf("swift-frontend")), fmt::join(report_.flags, " "),
                            shellWord(marker)));
    if (!succeeded(
            run("/usr/bin/env", {"cvise", "--not-c", "--n", "1", "./test.sh", "case.swift"}))) {
      return std::nullopt;
    }
    return resultIn("case.swift");
  }

 private:
  [[nodiscard]] std::string pathOf(std::string_view name) const { return folder_.path() / name; }

  void writeScript(std::string_view name, std::string_view body) const {
    folder_.write(name, fmt::format("#!/bin/sh\n{}\n", body));
    std::filesystem::permissions(pathOf(name), std::filesystem::perms::owner_all);
  }

  [[nodiscard]] swift::ProcessResult run(const char* program,
                                         std::vector<std::string> arguments) const {
    return swift::runProcess(
        {program, std::move(arguments), folder_.path(), {}, {.time = std::chrono::hours(1)}},
        stop_);
  }

  [[nodiscard]] std::optional<swift::ProcessResult> crashOf(const std::string& file) const {
    swift::Command command{"swift-frontend", file};
    command.insert(command.end(), report_.flags.begin(), report_.flags.end());
    swift::ProcessResult result =
        swift::runCommand(toolchain_, command, folder_.path(),
                          {std::chrono::minutes(5), swift::Frames::Names}, stop_);
    if (result.ending != swift::ProcessResult::Ending::Signalled) return std::nullopt;
    return result;
  }

  [[nodiscard]] ReductionResult resultIn(const char* file) const {
    return {folder_.read("runs").size(), folder_.read(file)};
  }

  const Report& report_;
  swift::Toolchain toolchain_;
  swift::ScratchFolder folder_;
  swift::StopFlag stop_{false};
  std::optional<swift::ProcessResult> crash_;
};

enum class Trial : std::uint8_t { Woven, Large, AgainstCvise };

void measureReduction(benchmark::State& state, const std::filesystem::path& toolchain,
                      const Report& report, Trial trial, ReductionResults& results) {
  const std::string text =
      buried(report.text, trial == Trial::AgainstCvise
                              ? plainCode()
                              : wovenCode(trial == Trial::Large ? copiesInLargeFile : 1));
  Workbench bench(toolchain, report, text);
  if (!bench.crashes()) return state.SkipWithError("this compiler does not crash on it");
  results.original = report.text;
  for ([[maybe_unused]] auto iteration : state) results.ours = bench.reduce();
  if (!results.ours) return state.SkipWithError("FAILED: it gave no file with the same fault");
  state.counters["runs"] = static_cast<double>(results.ours->runs);
  if (trial != Trial::AgainstCvise) return;
  results.cvise = Workbench(toolchain, report, text).runCvise();
  if (!results.cvise) state.SkipWithError("FAILED: C-Vise did not finish");
}

std::string describeSize(const std::string& text) {
  return fmt::format("{:2} lines, {:3} tokens", std::count(text.begin(), text.end(), '\n'),
                     reduction::countTokens(text));
}

std::string describeContest(const ReductionResult& ours, const ReductionResult& theirs) {
  const double runs = static_cast<double>(theirs.runs) / static_cast<double>(ours.runs);
  const double tokens = static_cast<double>(reduction::countTokens(ours.text)) /
                        static_cast<double>(reduction::countTokens(theirs.text));
  return fmt::format("    {:.1f} times fewer runs than C-Vise, {:.2f} times the tokens\n", runs,
                     tokens);
}

}  // namespace

void addReductionBenchmarks(const std::optional<std::filesystem::path>& toolchain,
                            Reductions& reductions) {
  if (!toolchain) return;
  const auto add = [&](const std::string& name, const Report& report, Trial trial) {
    const auto body = [=, &reductions, folder = *toolchain](benchmark::State& state) {
      measureReduction(state, folder, report, trial, reductions[name]);
    };
    benchmark::RegisterBenchmark(name.c_str(), body)->Iterations(1)->Unit(benchmark::kSecond);
  };
  // C-Vise takes minutes for each file, so it gets all only when it is asked for by name.
  const bool isAskedFor = swift::mentions(benchmark::GetBenchmarkFilter(), "cvise");
  for (const Report& report : readReports()) {
    add("reduce/" + report.name, report, Trial::Woven);
    if (report.name == largeReport) add("reduce_large", report, Trial::Large);
    if (isAskedFor || report.name == largeReport || report.name == "93009") {
      add("cvise/" + report.name, report, Trial::AgainstCvise);
    }
  }
}

std::string describe(const Reductions& reductions) {
  std::string text;
  for (const auto& [name, results] : reductions) {
    if (!results.ours && !results.cvise) continue;
    text += fmt::format("{}, at first {}\n", name, describeSize(results.original));
    for (const auto& [who, result] :
         {std::pair("wrtcheck", results.ours), {"C-Vise", results.cvise}}) {
      if (!result) continue;
      text +=
          fmt::format("  {:8} {} after {} runs\n", who, describeSize(result->text), result->runs);
      for (const std::string_view line : swift::split(swift::trimmed(result->text), '\n')) {
        text += fmt::format("    | {}\n", line);
      }
    }
    if (results.ours && results.cvise) text += describeContest(*results.ours, *results.cvise);
  }
  return text;
}

}  // namespace wrtcheck::harness

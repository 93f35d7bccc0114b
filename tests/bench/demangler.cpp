#include "tests/bench/demangler.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <stdexcept>
#include <unordered_set>

#include "generators/signature/seeded.h"
#include "oracles/reference/checker.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/symbols/filter.h"
#include "oracles/swift/process.h"
#include "oracles/swift/scratch.h"

namespace wrtcheck::harness {
namespace {

constexpr std::size_t distinctSymbols = 5'000;
constexpr std::size_t symbolCopies = 10;
constexpr int demanglerRounds = 5;

// One a line.
std::string generatedSymbols() {
  const generators::Policy policy;
  std::unordered_set<std::string> seen;
  std::string once;
  for (std::uint64_t number = 0; seen.size() < distinctSymbols; ++number) {
    const ast::Case program = generators::generate(1, number, policy);
    const ast::Subject subject(program);
    for (const auto& symbol : mangling::symbolsOf(subject, reference::check(subject)).symbols) {
      if (seen.size() == distinctSymbols || !seen.insert(symbol.text).second) continue;
      once += (symbol.text.starts_with("$s") ? "" : "$s") + symbol.text + "\n";
    }
  }
  std::string lines;
  for (std::size_t copy = 0; copy < symbolCopies; ++copy) lines += once;
  return lines;
}

const std::string& symbolLines() {
  static const std::string lines = generatedSymbols();
  return lines;
}

std::string ourText(const std::string& lines) {
  symbols::Filter filter(symbols::Filter::Output::text,
                         [](std::string_view symbol, const auto& error) {
                           throw std::runtime_error(fmt::format("{}: {}", symbol, error.what()));
                         });
  std::string text;
  filter.rewriteText(lines, text);
  return text;
}

swift::Seconds timeOurs() {
  const std::string& lines = symbolLines();
  const swift::Seconds start = swift::totalCpuTime();
  benchmark::DoNotOptimize(ourText(lines));
  return swift::totalCpuTime() - start;
}

// Without the time that the tool takes to start.
swift::Seconds timeSwift(const std::filesystem::path& folder) {
  const auto run = [&](const std::string& lines) {
    const swift::ScratchFolder scratch;
    scratch.write("symbols", lines);
    const swift::StopFlag stop{false};
    const swift::ProcessResult result = swift::runProcess({.program = folder / "swift-demangle",
                                                           .arguments = {"--compact"},
                                                           .folder = scratch.path(),
                                                           .limits = {.time = swift::Seconds(60)},
                                                           .input = scratch.path() / "symbols"},
                                                          stop);
    if (!succeeded(result) || result.out.size() < lines.size()) {
      throw std::runtime_error("swift-demangle did not print the symbols: " +
                               describeEnding(result));
    }
    return result.cpu;
  };
  return run(symbolLines()) - run("");
}

template <class Time>
void addDemangler(const char* name, double& rate, const Time& time) {
  const auto body = [&rate, time](benchmark::State& state) {
    double seconds = 0;
    for ([[maybe_unused]] auto round : state) {
      const double spent = time().count();
      state.SetIterationTime(spent);
      seconds += spent;
    }
    rate = static_cast<double>(demanglerRounds * distinctSymbols * symbolCopies) / seconds;
    state.counters["symbols_per_cpu_second"] = rate;
  };
  benchmark::RegisterBenchmark(name, body)
      ->Iterations(demanglerRounds)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace

void addDemanglerBenchmarks(const std::optional<std::filesystem::path>& folder,
                            DemanglerRates& rates) {
  addDemangler("demangler_ours", rates.ours, timeOurs);
  if (folder) addDemangler("demangler_swift", rates.swift, [folder] { return timeSwift(*folder); });
}

std::string describe(const DemanglerRates& rates) {
  if (rates.ours == 0) return "";
  const std::string ours = fmt::format("demangler: {:.0f} symbols per CPU-second", rates.ours);
  if (rates.swift == 0) return ours + "; swift-demangle was not measured\n";
  const double ratio = rates.ours / rates.swift;
  return fmt::format("{}, and {:.0f} for swift-demangle --compact: {:.2f} times\n", ours,
                     rates.swift, ratio);
}

}  // namespace wrtcheck::harness

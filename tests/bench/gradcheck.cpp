// How often gradcheck is wrong, on generated programs with exact answers.
//
//     wrtcheck-bench-gradcheck [PROGRAMS [SEED [KNOWN]]]
//
// Each program is checked as it is, and behind a hand-written pullback with a planted error. Those
// that hold the trigger of a known compiler bug are passed over, so every other fault is an alarm.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "generators/program/grammar/programs.h"
#include "harness/findings/store.h"
#include "harness/package/gradcheck/driver/driver.h"
#include "harness/package/gradcheck/gradcheck.h"
#include "harness/package/gradcheck/report/report.h"
#include "harness/subjects/program/program_case.h"
#include "model/program/leaves.h"
#include "model/program/print/print.h"
#include "oracles/reference/evaluator/evaluator.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using gradcheck::Verdict;

constexpr std::size_t programsInBuild = 25;
// Programs with neighbouring numbers have the same features.
constexpr std::uint64_t stride = 7;
constexpr auto plantedErrors = std::to_array({0.01, -0.01, 0.02, -0.1});

struct Subject {
  std::size_t tag;
  double error;
  std::string text;
};

struct Score {
  std::size_t drawn = 0;
  std::size_t programs = 0;
  std::size_t unbuilt = 0;
  std::size_t declarations = 0;
  std::size_t skipped = 0;
  std::size_t alarms = 0;
  std::map<double, std::pair<std::size_t, std::size_t>> caught;  // And planted, by error.
};

bool hasTrigger(const ProgramCase& program, const std::vector<Finding>& known) {
  for (const generators::Place& place : program.places()) {
    for (const Finding& bug : known) {
      for (const Trigger& trigger : bug.triggers) {
        if (trigger.subject == SubjectKind::Program &&
            generators::matches(trigger.facts, place.facts))
          return true;
      }
    }
  }
  return false;
}

// An input on which the result depends, by the exact answer.
std::optional<std::size_t> activeInput(const program::Program& tree) {
  const std::vector<double> partials = reference::evaluate(tree).partials;
  const std::vector<program::Leaf> leaves = leavesOf(tree);
  for (std::size_t i = leaves.size(); i-- > 0;) {
    if (partials[i] != 0) return leaves[i].input;
  }
  return std::nullopt;
}

// The program's own function as `root`, and as `planted` with one input's partials scaled.
std::string wrappersOf(const program::Program& tree, const Subject& subject, std::size_t wrong) {
  const std::string control = print(tree, {program::Style::Purpose::Control, subject.tag}).probe;
  // The control binds the function, and then calls it in a statement that starts with `_ =`.
  const std::string_view start =
      swift::before(swift::after(control, "let function: "), ".rewound(");
  const std::string binding(start.substr(0, start.rfind("_ = ")));
  if (binding.empty() || swift::mentions(binding, "Tape")) return "";
  const gradcheck::File file({"", std::string(swift::before(binding, " = "))}, "");
  syntax::Cursor cursor = file.cursor();
  const gradcheck::Type type = gradcheck::readType(cursor);
  std::vector<std::string> parameters;
  std::vector<std::string> names;
  std::vector<std::string> tangents;
  std::vector<std::string> partials;
  for (std::size_t i = 0; i + 1 < type.parts.size(); ++i) {
    names.push_back(fmt::format("x{}", i));
    parameters.push_back(fmt::format("_ x{}: {}", i, spell(type.parts[i])));
    tangents.push_back(spell(type.parts[i]) + ".TangentVector");
    partials.push_back(fmt::format("back(v * {}){}", i == wrong ? 1 + subject.error : 1,
                                   type.parts.size() > 2 ? fmt::format(".{}", i) : ""));
  }
  return fmt::format(R"(@differentiable(reverse) fileprivate func root{0}({1}) -> {2} {{
  let function: @differentiable(reverse) {3}
  return function({4})
}}
fileprivate func planted{0}({1}) -> {2} {{ root{0}({4}) }}
@derivative(of: planted{0})
fileprivate func vjpPlanted{0}({1}) -> (value: {2}, pullback: ({2}) -> ({5})) {{
  let (value, back) = valueWithPullback(at: {4}, of: root{0})
  return (value, {{ v in ({6}) }})
}}
)",
                     subject.tag, fmt::join(parameters, ", "), spell(type.parts.back()), binding,
                     fmt::join(names, ", "), fmt::join(tangents, ", "), fmt::join(partials, ", "));
}

std::optional<Subject> subjectOf(std::uint64_t seed, std::uint64_t number, double error,
                                 const std::vector<Finding>& known) {
  program::Program tree = generators::generateProgram(seed, number);
  tree.settings = {};
  if (!tree.probe || !isScalar(tree.probe->function.type.result())) return std::nullopt;
  tree.probe->steps.clear();
  tree.probe->moves = false;
  try {
    const ProgramCase program(tree);
    const auto* answer = std::get_if<checks::RightAnswer>(&program.answer());
    const bool isRefused = !(program.census() & program::Features::limitations()).list().empty();
    if (answer == nullptr || isRefused || hasTrigger(program, known)) return std::nullopt;
  } catch (const std::runtime_error&) {
    return std::nullopt;  // It needs its settings.
  }
  const std::optional<std::size_t> input = activeInput(tree);
  Subject subject{number + 1, error, ""};
  const std::string wrappers = input ? wrappersOf(tree, subject, *input) : "";
  if (wrappers.empty()) return std::nullopt;
  const program::Text text = print(tree, {.tag = subject.tag});
  subject.text = text.library + text.client + wrappers;
  return subject;
}

void count(const gradcheck::Checked& checked, std::span<const Subject> subjects, Score& score) {
  const auto planted = std::find_if(subjects.begin(), subjects.end(), [&](const Subject& each) {
    return checked.place.name == fmt::format("planted{}", each.tag);
  });
  const char* mistake = nullptr;
  if (planted != subjects.end()) {
    auto& [caught, all] = score.caught[std::abs(planted->error)];
    ++all;
    if (checked.verdict == Verdict::WrongDerivative) ++caught;
    if (checked.verdict != Verdict::WrongDerivative) mistake = "missed";
  } else {
    ++score.declarations;
    if (checked.verdict == Verdict::Skipped) ++score.skipped, mistake = "skipped";
    if (isFault(checked.verdict)) ++score.alarms, mistake = "alarm";
  }
  if (mistake == nullptr) return;
  fmt::print("{}: {} is {}: {}\n{}", mistake, checked.fullName, nameOf(checked.verdict),
             checked.reason, detailsOf(checked));
}

void checkTogether(std::span<const Subject> subjects, const gradcheck::Options& options,
                   Score& score) {
  const swift::StopFlag stop{false};
  const swift::ScratchFolder folder;
  std::string text = "import _Differentiation\n";
  for (const Subject& each : subjects) text += each.text;
  folder.write("programs.swift", text);
  try {
    for (const auto& each : check(folder.path() / "programs.swift", options, stop).declarations)
      count(each, subjects, score);
    score.programs += subjects.size();
  } catch (const gradcheck::BuildError& error) {
    if (subjects.size() > 1) {
      checkTogether(subjects.first(subjects.size() / 2), options, score);
      checkTogether(subjects.subspan(subjects.size() / 2), options, score);
      return;
    }
    ++score.unbuilt;
    fmt::print("program {}: {}\n", subjects.front().tag - 1, error.what());
  }
}

void printScore(const Score& score) {
  std::vector<std::string> rates;
  for (const auto& [error, counts] : score.caught)
    rates.push_back(fmt::format("{} of {} at {:g}%", counts.first, counts.second, 100 * error));
  fmt::print(
      "{} programs of {} drawn ({} more do not build), {:.0f} CPU-seconds: {} alarms and {} "
      "skipped among {} "
      "declarations; planted errors caught: {}\n",
      score.programs, score.drawn, score.unbuilt, swift::totalCpuTime().count(), score.alarms,
      score.skipped, score.declarations, fmt::join(rates, ", "));
  std::fflush(stdout);
}

int runBenchmark(std::size_t wanted, std::uint64_t seed, const char* knownFolder) {
  const swift::StopFlag stop{false};
  const auto folder = swift::toolchainFolderOnPath();
  if (!folder) throw std::runtime_error("there is no swiftc on PATH");
  const gradcheck::Options options{{swift::openToolchain(*folder, swift::Seconds(60), stop)}, seed};
  const std::vector<Finding> known = loadFindings(knownFolder);
  Score score;
  for (std::uint64_t number = 0; score.programs < wanted;) {
    std::vector<Subject> subjects;
    for (; subjects.size() < std::min(programsInBuild, wanted - score.programs); number += stride) {
      const double error = plantedErrors[subjects.size() % plantedErrors.size()];
      if (auto subject = subjectOf(seed, number, error, known)) subjects.push_back(*subject);
      if (++score.drawn > 200 * (score.programs + subjects.size() + 1))
        throw std::runtime_error("hardly any program is free of known bugs");
    }
    checkTogether(subjects, options, score);
    printScore(score);
  }
  std::size_t caught = 0;
  for (const auto& [error, counts] : score.caught) caught += counts.first;
  return score.alarms == 0 && caught * 100 >= score.programs * 95 ? 0 : 1;
}

}  // namespace
}  // namespace wrtcheck::harness

int main(int argc, char** argv) {
  try {
    return wrtcheck::harness::runBenchmark(
        argc > 1 ? std::stoul(argv[1]) : 500, argc > 2 ? std::stoul(argv[2]) : 1,
        argc > 3 ? argv[3] : WRTCHECK_SOURCE_DIR "/corpus/findings");
  } catch (const std::exception& error) {
    fmt::print(stderr, "wrtcheck-bench-gradcheck: {}\n", error.what());
    return 2;
  }
}

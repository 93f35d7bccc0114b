#include "harness/gradients/forecast.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace wrtcheck::harness {
namespace {

// Starting a compiler costs as much as the work that a crash wastes on so many programs.
constexpr double programsPerStart = 8;
constexpr double largestUnit = 60;
constexpr double riskToGoAlone = 0.4;
constexpr double fewestToJudge = 12;
constexpr double shareToBeSpent = 0.5;

bool stopsCompiler(const checks::Result& result) {
  const auto* disagreement = std::get_if<checks::Symptom>(&result);
  if (disagreement == nullptr) return std::holds_alternative<checks::Inconclusive>(result);
  return disagreement->kind == checks::Kind::Crash ||
         disagreement->kind == checks::Kind::WrongReject;
}

}  // namespace

Forecast::Forecast() {
  for (const program::Feature each : program::Features::limitations().list()) {
    Record& record = records_.emplace_back(Record{.programs = 1, .stopped = 1});
    record.features.set(each);
  }
}

void Forecast::watch(const program::Features& features) {
  const std::scoped_lock lock(mutex_);
  if (features.empty() || std::ranges::count(records_, features, &Record::features) > 0) return;
  records_.push_back({features});
}

void Forecast::record(const program::Features& features, const checks::Result& result) {
  if (std::holds_alternative<checks::Pending>(result)) return;
  const std::scoped_lock lock(mutex_);
  const auto add = [&](Record& record) {
    record.programs += 1;
    record.stopped += stopsCompiler(result) ? 1 : 0;
    record.failed += std::holds_alternative<checks::Agreed>(result) ? 0 : 1;
  };
  bool watched = false;
  for (Record& each : records_) {
    if (!features.includes(each.features)) continue;
    add(each);
    watched = true;
  }
  if (!watched) add(others_);
}

bool Forecast::isSpent(const program::Features& features) const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(records_, [&](const Record& each) {
    return features.includes(each.features) && each.programs >= fewestToJudge &&
           each.failed >= shareToBeSpent * each.programs;
  });
}

double Forecast::riskOf(const program::Features& features) const {
  double risk = (others_.stopped + 1) / (others_.programs + 12);
  for (const Record& each : records_) {
    if (features.includes(each.features))
      risk = std::max(risk, (each.stopped + 0.2) / (each.programs + 1));
  }
  return risk;
}

std::vector<std::vector<std::size_t>> Forecast::plan(
    const std::vector<const Experiment*>& experiments) const {
  const std::scoped_lock lock(mutex_);
  std::map<program::Settings, std::multimap<double, std::size_t>> byRisk;
  for (std::size_t i = 0; i < experiments.size(); ++i) {
    byRisk[experiments[i]->program.settings].emplace(riskOf(experiments[i]->features), i);
  }
  std::vector<std::vector<std::size_t>> units;
  for (const auto& entry : byRisk) {
    units.emplace_back();
    for (const auto& [risk, position] : entry.second) {
      // This size makes the least of starts and waste together.
      const double most =
          risk > riskToGoAlone ? 1 : std::min(largestUnit, std::sqrt(programsPerStart / risk));
      if (static_cast<double>(units.back().size()) >= most) units.emplace_back();
      units.back().push_back(position);
    }
  }
  return units;
}

}  // namespace wrtcheck::harness

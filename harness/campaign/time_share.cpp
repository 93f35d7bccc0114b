#include "harness/campaign/time_share.h"

#include <algorithm>
#include <cmath>

namespace wrtcheck::harness {
namespace {

constexpr double halfLifeSeconds = 400;
// Imagined before the start, so that a little luck decides nothing.
constexpr double priorFindings = 2;
constexpr double priorSeconds = 200;
// A subject that has dried up is still sampled.
constexpr double leastShare = 0.2;

}  // namespace

void TimeShare::spend(SubjectKind subject, swift::Seconds time) {
  const std::scoped_lock lock(mutex_);
  Record& record = records_.at(static_cast<std::size_t>(subject));
  const double kept = std::exp2(-time.count() / halfLifeSeconds);
  record = {record.seconds * kept + time.count(), record.findings * kept};
}

void TimeShare::reward(SubjectKind subject) {
  const std::scoped_lock lock(mutex_);
  records_.at(static_cast<std::size_t>(subject)).findings += 1;
}

std::uint64_t TimeShare::share(SubjectKind subject, std::uint64_t cases) const {
  const std::scoped_lock lock(mutex_);
  const auto yield = [](const Record& record) {
    return (record.findings + priorFindings) / (record.seconds + priorSeconds);
  };
  const double best = std::max(yield(records_[0]), yield(records_[1]));
  const double own = yield(records_.at(static_cast<std::size_t>(subject)));
  // Yields are rough, and the root keeps a small difference from having a large effect.
  const double part = std::max(leastShare, std::sqrt(own / best));
  return static_cast<std::uint64_t>(std::ceil(part * static_cast<double>(cases)));
}

}  // namespace wrtcheck::harness

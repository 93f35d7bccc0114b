#include "harness/subjects/text/reduce_file.h"

#include <fmt/format.h>

#include "harness/subjects/text/search/search.h"

namespace wrtcheck::harness {
namespace {

constexpr int repeatsBefore = 4;
constexpr int repeatsAfter = 2;

struct OutOfTime {};

class FileReducer {
 public:
  FileReducer(const DetectedFailure& failure, const FileReductionOptions& options,
              const swift::StopFlag& stop)
      : failure_(failure), options_(options), stop_(stop) {}

  ReducedFile reduce(const syntax::Source& file) && {
    steps_ = {file.text};
    try {
      requireSteady(file);
      if (options_.onStep) options_.onStep(state());
      search(file.text);
      if (ending_ == ReducedFile::Ending::Finished) confirm();
    } catch (const swift::Interrupted&) {
      ending_ = ReducedFile::Ending::Interrupted;
    }
    return state();
  }

 private:
  [[nodiscard]] ReducedFile state() const { return {steps_.back(), runs_, ending_}; }

  std::optional<Sighting> look(const std::string& text) {
    ++runs_;
    return failure_.probe->look(text);
  }

  // A crash of valid code must not turn into a crash of invalid code.
  [[nodiscard]] bool isSame(const std::optional<Sighting>& seen) const {
    const Sighting& first = failure_.sighting;
    return seen && (first.afterErrors || !seen->afterErrors) &&
           (byFamily_ ? seen->family == first.family : seen->signature == first.signature);
  }

  void requireSteady(const syntax::Source& file) {
    // Each run of a hang takes the whole time limit.
    const int repeats = failure_.sighting.signature.starts_with("hang") ? 1 : repeatsBefore;
    int failures = 1;
    for (int i = 0; i < repeats; ++i) {
      const std::optional<Sighting> seen = look(file.text);
      byFamily_ |= seen && !isSame(seen) && !seen->family.empty();
      failures += isSame(seen) ? 1 : 0;
    }
    if (failures > repeats) return;
    throw FlakyFailure(
        fmt::format("{} is flaky: it fails only sometimes, in {} of {} runs. To reduce it, give "
                    "--test a script "
                    "that tries several times",
                    file.name, failures, repeats + 1));
  }

  void search(const std::string& text) {
    const auto onStep = [&](const std::string& smaller) {
      // Early steps are large, and one in a while will do to fall back on.
      if (steps_.size() > 1 && 2 * steps_.back().size() > steps_[steps_.size() - 2].size() &&
          steps_.back().size() > largestStepAlwaysKept) {
        steps_.pop_back();
      }
      steps_.push_back(smaller);
      if (options_.onStep) options_.onStep(state());
    };
    const auto checkpoint = [&] {
      if (stop_) throw swift::Interrupted();
      if (Clock::now() > options_.deadline) throw OutOfTime{};
      if (options_.onTick) options_.onTick(state());
    };
    try {
      (void)reduction::reduceText(
          text, [&](const std::string& candidate) { return isSame(look(candidate)); },
          {options_.jobs, failure_.sighting.lines, options_.keepSyntax, onStep, checkpoint});
    } catch (const OutOfTime&) {
      ending_ = ReducedFile::Ending::OutOfTime;
    }
  }

  void confirm() {
    const auto holds = [&] {
      for (int i = 0; i < repeatsAfter; ++i) {
        if (!isSame(look(steps_.back()))) return false;
      }
      return true;
    };
    for (std::size_t back = 1; steps_.size() > 1 && !holds(); back *= 2) {
      steps_.resize(steps_.size() - std::min(back, steps_.size() - 1));
      ending_ = ReducedFile::Ending::Flaky;
    }
  }

  static constexpr std::size_t largestStepAlwaysKept = 10'000;

  const DetectedFailure& failure_;
  const FileReductionOptions& options_;
  const swift::StopFlag& stop_;
  std::vector<std::string> steps_;
  std::atomic<std::uint64_t> runs_ = 0;
  bool byFamily_ = false;
  ReducedFile::Ending ending_ = ReducedFile::Ending::Finished;
};

}  // namespace

ReducedFile reduceFile(const syntax::Source& file, const DetectedFailure& failure,
                       const FileReductionOptions& options, const swift::StopFlag& stop) {
  return FileReducer(failure, options, stop).reduce(file);
}

}  // namespace wrtcheck::harness

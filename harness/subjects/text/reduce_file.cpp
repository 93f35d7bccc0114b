#include "harness/subjects/text/reduce_file.h"

#include <fmt/format.h>

#include "harness/engine/reduce.h"
#include "harness/subjects/text/search/search.h"

namespace wrtcheck::harness {
namespace {

constexpr int repeatsBefore = 4;
constexpr int repeatsAfter = 2;

struct OutOfTime {};

class FileReducer {
 public:
  FileReducer(const syntax::Source& file, const DetectedFailure& failure,
              const FileReductionOptions& options, const swift::StopFlag& stop)
      : file_(file),
        subject_(*failure.subject),
        symptom_(failure.symptom),
        options_(options),
        stop_(stop),
        reduction_(subject_, {std::make_shared<TextCase>(file.text), {}, symptom_}) {}

  ReducedFile reduce() && {
    try {
      requireSteady();
      if (options_.onStep) options_.onStep(state());
      search();
      if (!reduction_.confirm(repeatsAfter) || reduction_.hasGoneBack())
        ending_ = ReducedFile::Ending::Flaky;
    } catch (const OutOfTime&) {
      ending_ = ReducedFile::Ending::OutOfTime;
    } catch (const swift::Interrupted&) {
      ending_ = ReducedFile::Ending::Interrupted;
    }
    return state();
  }

 private:
  [[nodiscard]] ReducedFile state() const {
    return {reduction_.current()->text(), subject_.runs(), ending_};
  }

  void requireSteady() {
    // Each run of a hang takes the whole time limit.
    const int repeats = symptom_.kind == checks::Kind::Hang ? 1 : repeatsBefore;
    int failures = 1;
    for (int i = 0; i < repeats; ++i) {
      const SoloRun run = subject_.examineAlone(reduction_.current(), {});
      if (run.symptom() != nullptr && !reduction_.isSame(run.result)) subject_.compareByActivity();
      failures += reduction_.isSame(run.result) ? 1 : 0;
    }
    if (failures > repeats) return;
    throw FlakyFailure(
        fmt::format("{} is flaky: it fails only sometimes, in {} of {} runs. To reduce it, give "
                    "--test a script that tries several times",
                    file_.name, failures, repeats + 1));
  }

  void search() {
    const auto onStep = [&](const std::string& smaller) {
      reduction_.accept(std::make_shared<TextCase>(smaller));
      if (options_.onStep) options_.onStep(state());
    };
    const auto checkpoint = [&] {
      if (stop_) throw swift::Interrupted();
      if (Clock::now() > options_.deadline) throw OutOfTime{};
      if (options_.onTick) options_.onTick({{}, subject_.runs()});
    };
    const auto stillFails = [&](const std::string& candidate) {
      return reduction_.stillFails(std::make_shared<TextCase>(candidate));
    };
    const auto* death = std::get_if<checks::Death>(&symptom_.detail);
    const checks::Death last = death != nullptr ? *death : checks::Death{};
    const auto keep = !options_.keepValid ? reduction::Keep::Nothing
                      : last.afterErrors  ? reduction::Keep::Syntax
                                          : reduction::Keep::Validity;
    (void)reduction::reduceText(file_.text, stillFails,
                                {options_.jobs, last.lines, keep, onStep, checkpoint});
  }

  const syntax::Source& file_;
  TextSubject& subject_;
  const checks::Symptom& symptom_;
  const FileReductionOptions& options_;
  const swift::StopFlag& stop_;
  Reduction reduction_;
  ReducedFile::Ending ending_ = ReducedFile::Ending::Finished;
};

}  // namespace

ReducedFile reduceFile(const syntax::Source& file, const DetectedFailure& failure,
                       const FileReductionOptions& options, const swift::StopFlag& stop) {
  return FileReducer(file, failure, options, stop).reduce();
}

}  // namespace wrtcheck::harness

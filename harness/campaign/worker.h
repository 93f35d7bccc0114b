#pragma once

#include <atomic>

#include "generators/program/grammar/programs.h"
#include "harness/campaign/case_source.h"
#include "harness/campaign/feedback.h"
#include "harness/campaign/schedule.h"
#include "harness/campaign/time_share.h"
#include "harness/campaign/triage.h"
#include "harness/subjects/signature/signature_case.h"

namespace wrtcheck::harness {

// The work in blocks that are not counted yet, as their failures are still being looked into.
struct Underway {
  std::atomic<std::uint64_t> cases = 0;     // That have been through some checks.
  std::atomic<std::uint64_t> failures = 0;  // That wait for triage.
};

// What all the workers of a campaign share.
struct WorkerContext {
  const Setup& setup;
  const std::vector<Target>& toolchains;
  const Target& reference;
  const CaseSource& source;
  Judges& judges;
  Triage& triage;
  TimeShare& timeShare;
  Feedback& feedback;
  Underway& underway;
  const swift::StopFlag& stop;
  // Whether what has been learnt may decide which cases run.
  bool isAdaptive;
  Deadline deadline;
};

struct BlockResult {
  Tally tally{};
  std::vector<Block> done{};    // It lacks the cases that time ran out on.
  std::uint64_t unsettled = 0;  // The failures among those.
};

// Takes the signature and the program of each case through every target. Checks that are not over
// by `endOfChecking` leave their cases undone.
[[nodiscard]] BlockResult runBlock(const WorkerContext& context, Block block,
                                   Deadline endOfChecking);

}  // namespace wrtcheck::harness

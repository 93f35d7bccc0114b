#pragma once

#include <variant>

#include "harness/engine/subject.h"

// From a failure in a batch to an input that shows it by itself.
namespace wrtcheck::harness {

// The cases that a failed one shared a process with, and that were right.
struct Neighbours {
  Cases before{};
  Cases after{};
};

// None if it does not fail alone. It may fail in another way than it did.
[[nodiscard]] std::optional<Reproducer> isolateAlone(Subject& subject, const Failure& failure);

// For one that has not failed alone: the few cases that it takes, as one; or else the case itself,
// marked as flaky.
[[nodiscard]] std::variant<Reproducer, checks::Inconclusive> isolateWithNeighbours(
    Subject& subject, const Failure& failure, const Neighbours& neighbours, Deadline deadline);

// Runs it a few more times, and puts the rate on record if it does not always fail. False if the
// baseline does not always get it right.
[[nodiscard]] bool measureSteadiness(Subject& subject, Reproducer& reproducer);

}  // namespace wrtcheck::harness

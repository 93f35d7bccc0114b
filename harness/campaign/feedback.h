#pragma once

#include <mutex>
#include <vector>

#include "generators/program/grammar/programs.h"
#include "harness/findings/store.h"
#include "harness/subjects/program/program_case.h"

namespace wrtcheck::harness {

enum class Guidance : std::uint8_t { None, Corpus };

// Records the blocks that the compilers reach. With guidance, it also keeps the programs that are
// the first to reach one, and makes mutants of them. It does nothing for a toolchain without a
// probe. Thread-safe.
class Feedback {
 public:
  // Takes up the coverage and the corpus that are in the store.
  Feedback(const std::vector<Target>& toolchains, const Store& store, const Setup& setup,
           Guidance guidance);

  // Stores what the compilers have reached by now, and adds to the corpus.
  void update(swift::Seconds elapsed, Deadline deadline);
  [[nodiscard]] std::vector<swift::BlockCoverage> coverage() const;

  // Programs with equal settings, in place of those of a swarm block. There may be fewer, or none.
  [[nodiscard]] Programs mutants(std::uint64_t swarm, std::size_t count);

 private:
  struct Parent {
    explicit Parent(program::Program program);
    std::shared_ptr<const program::Program> tree;
    std::size_t size;
    unsigned uses = 0;
  };

  [[nodiscard]] std::shared_ptr<const program::Program> drawParent(generators::Choices& choices);

  std::vector<const Target*> probed_;
  const Store& store_;
  std::uint64_t seed_;
  generators::Selection selection_;
  mutable std::mutex mutex_;
  std::vector<swift::BlockCoverage> coverage_;
  std::vector<Parent> parents_;  // In the order of their discovery.
};

}  // namespace wrtcheck::harness

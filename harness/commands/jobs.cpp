#include "harness/commands/jobs.h"

#include <fmt/format.h>
#include <sched.h>

#include "harness/io/files.h"

namespace wrtcheck::harness {

unsigned jobsFrom(std::optional<std::uint64_t> given) {
  constexpr std::uint64_t most = 1024;
  // A scheduler may have given us fewer cores than the machine has.
  cpu_set_t cores;
  const int usable = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  const std::uint64_t jobs = given.value_or(usable);
  if (jobs == 0 || jobs > most) {
    throw InputError(fmt::format("--jobs: {} is not from 1 to {}", jobs, most));
  }
  return static_cast<unsigned>(jobs);
}

}  // namespace wrtcheck::harness

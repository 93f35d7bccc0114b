#pragma once

#include <benchmark/benchmark.h>

#include "oracles/swift/process.h"

namespace wrtcheck::harness {

// Runs `work` once for each iteration. It gives the number of cases that it has dealt with.
template <class Work>
double measure(benchmark::State& state, const Work& work) {
  double cases = 0;
  double seconds = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const swift::Seconds start = swift::totalCpuTime();
    cases += static_cast<double>(work());
    const double spent = (swift::totalCpuTime() - start).count();
    state.SetIterationTime(spent);
    seconds += spent;
  }
  state.counters["cases_per_cpu_second"] = cases / seconds;
  return cases / seconds;
}

template <class Body>
void add(const char* name, int iterations, const Body& body) {
  benchmark::RegisterBenchmark(name, body)
      ->Iterations(iterations)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace wrtcheck::harness

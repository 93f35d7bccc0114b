#pragma once

#include <csignal>
#include <thread>

#include "oracles/swift/process.h"

namespace wrtcheck::harness {

// While it lives, SIGINT, SIGTERM and SIGHUP set a flag instead of ending the process. It has to be
// made before any other thread.
class Interrupts {
 public:
  Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  [[nodiscard]] swift::StopFlag& flag() { return flag_; }

 private:
  swift::StopFlag flag_{false};
  sigset_t previousMask_{};
  std::jthread watcher_;
};

}  // namespace wrtcheck::harness

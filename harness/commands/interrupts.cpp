#include "harness/commands/interrupts.h"

namespace wrtcheck::harness {

Interrupts::Interrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  struct sigaction onHangUp {};
  sigaction(SIGHUP, nullptr, &onHangUp);
  if (onHangUp.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // nohup means what it says.
  pthread_sigmask(SIG_BLOCK, &signals, &previousMask_);
  watcher_ = std::jthread([this, signals](const std::stop_token& token) {
    const timespec interval{0, 50'000'000};
    while (!token.stop_requested()) {
      if (sigtimedwait(&signals, nullptr, &interval) > 0) flag_ = true;
    }
  });
}

Interrupts::~Interrupts() {
  watcher_.request_stop();
  watcher_.join();
  pthread_sigmask(SIG_SETMASK, &previousMask_, nullptr);
}

}  // namespace wrtcheck::harness

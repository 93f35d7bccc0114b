#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace wrtcheck::harness {

// Progress on stderr: one line that is kept up to date on a terminal, and a plain line every so
// often elsewhere. Thread-safe.
class Progress {
 public:
  Progress();
  ~Progress();

  void update(const std::string& status);
  // A line that stays.
  void note(const std::string& line);

 private:
  void eraseStatus() const;

  const bool live_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point lastPlainLine_ = std::chrono::steady_clock::now();
};

}  // namespace wrtcheck::harness

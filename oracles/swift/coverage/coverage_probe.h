#pragma once

#include <atomic>
#include <mutex>

#include "oracles/swift/coverage/executable.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/toolchain.h"

namespace wrtcheck::swift {

// Sees which blocks of one swift-frontend run, with no rebuild of it. Thread-safe.
class CoverageProbe {
 public:
  // Tries it on the compiler. Throws NoCoverage.
  CoverageProbe(const Toolchain& toolchain, Seconds timeLimit, const StopFlag& stop);

  [[nodiscard]] const CodeMap& map() const { return executable_.map; }
  [[nodiscard]] Blocks all() const;
  [[nodiscard]] Blocks reached() const;
  [[nodiscard]] Blocks unreached() const { return without(all(), reached()); }
  void addReached(const Blocks& blocks);

  // Some blocks, in the compilers that are started with its environment.
  class Watch {
   public:
    Watch(CoverageProbe& probe, Blocks watched);
    Watch(const Watch&) = delete;
    ~Watch();
    [[nodiscard]] std::vector<std::string> environment() const;
    // Those that have run, which the probe then counts as reached.
    Blocks collect();

   private:
    CoverageProbe& probe_;
    Blocks watched_;
    std::string file_;
  };

 private:
  std::filesystem::path frontend_;
  Executable executable_;
  ScratchFolder folder_;
  std::atomic<std::uint64_t> watches_ = 0;
  mutable std::mutex mutex_;
  Blocks reached_;
};

}  // namespace wrtcheck::swift

#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace wrtcheck::swift {

using Seconds = std::chrono::duration<double>;

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

// Set from any thread to end the child processes that watch it.
using StopFlag = std::atomic<bool>;

struct Limits {
  Seconds time{10};
  // Resident in its process group, without mapped files. No limit of the kernel's does for this: a
  // program that is built with AddressSanitizer reserves terabytes.
  std::uint64_t memoryBytes = std::uint64_t{4} << 30U;
  std::size_t outputBytes = std::size_t{64} << 20U;  // For each of stdout and stderr.
};

struct Invocation {
  std::filesystem::path program;
  std::vector<std::string> arguments{};
  std::filesystem::path folder{};
  std::vector<std::string> environment{};  // NAME=value, in place of our own value.
  Limits limits{};
  std::filesystem::path input = "/dev/null";  // Its stdin.
};

// Of a process whose crash was reported by something else, with no word of the signal.
inline constexpr int unknownSignal = 0;

struct ProcessResult {
  enum class Ending : std::uint8_t { Exited, Signalled, TimedOut, TooMuchOutput, TooMuchMemory };
  Ending ending = Ending::Exited;
  // The exit status, or the signal or unknownSignal. A wrapper's status 128+n counts as signal n.
  int code = 0;
  std::string out{};
  std::string err{};
  Seconds cpu{};  // With that of the processes that it waited for.
};

// Runs a program without a shell, in a process group that dies with it. Throws Interrupted once
// `stop` is set, and std::system_error if the program cannot be started.
[[nodiscard]] ProcessResult runProcess(const Invocation& invocation, const StopFlag& stop);

[[nodiscard]] bool succeeded(const ProcessResult& result);

// What has become of a program that has no reason to fail.
enum class Fate : std::uint8_t {
  Answered,
  Crashed,
  Hung,     // It did not end within the limits of time and memory.
  Unknown,  // It was killed from outside, or wrote too much.
};
[[nodiscard]] Fate fateOf(const ProcessResult& result);

// Such as "exit status 1" or "signal 6 (SIGABRT)".
[[nodiscard]] std::string describeEnding(const ProcessResult& result);

// What this process has used, without its children.
struct OwnUse {
  Seconds cpu;
  std::uint64_t peakBytes;
};
[[nodiscard]] OwnUse ownUse();

// The CPU time of this process and of all the children that have ended.
[[nodiscard]] Seconds totalCpuTime();

}  // namespace wrtcheck::swift

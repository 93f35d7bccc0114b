#include "oracles/swift/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <memory>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>

#include "oracles/swift/cleanup.h"
#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

constexpr int wrapperSignalBase = 128;
constexpr int pollMilliseconds = 50;
constexpr std::chrono::milliseconds memoryCheckInterval{100};

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() { reset(); }

  [[nodiscard]] int get() const { return number_; }
  void reset() {
    if (number_ >= 0) close(number_);
    number_ = -1;
  }

 private:
  int number_;
};

struct Pipe {
  Descriptor read;
  Descriptor write;
};

Pipe openPipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<std::string> environmentWith(std::vector<std::string> settings) {
  const std::vector<std::string> overrides = settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view inherited = *entry;
    const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
    const auto sets = [&](const std::string& setting) { return setting.starts_with(name); };
    if (std::none_of(overrides.begin(), overrides.end(), sets)) settings.emplace_back(inherited);
  }
  return settings;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

// What the child needs, made ready beforehand: it shares our memory and must not allocate.
struct Launch {
  char* const* arguments;
  char* const* environment;
  const char* folder;
  const char* input;
  int out;
  int err;
  const GroupWatch& group;
  volatile int failure = 0;
};

void lowerLimit(int resource, rlim_t wanted) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(wanted, limit.rlim_max);
  setrlimit(resource, &limit);
}

[[noreturn]] void becomeChild(Launch& launch) {
  setpgid(0, 0);
  launch.group.watch(getpid());
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  lowerLimit(RLIMIT_CORE, 1);  // Unlike 0, this also stops a dump that is piped to a program.
  if (dup2(open(launch.input, O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
      dup2(launch.out, STDOUT_FILENO) >= 0 && dup2(launch.err, STDERR_FILENO) >= 0 &&
      (*launch.folder == '\0' || chdir(launch.folder) == 0)) {
    execve(launch.arguments[0], launch.arguments, launch.environment);
  }
  launch.failure = errno;
  _exit(EXIT_FAILURE);
}

// fork would copy the page tables of a large process, and posix_spawn cannot set limits.
[[gnu::noinline]] pid_t launchChild(Launch& launch) {
  const pid_t child = vfork();
  if (child == 0) becomeChild(launch);
  if (child < 0) launch.failure = errno;
  return child;
}

Seconds cpuTimeOf(const rusage& usage) {
  return std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// Without the pages of files, which the processes share and the kernel can drop.
std::uint64_t residentBytesOfGroup(pid_t group) {
  const auto close = [](DIR* folder) { closedir(folder); };
  const std::unique_ptr<DIR, decltype(close)> processes(opendir("/proc"), close);
  if (!processes) throw std::system_error(errno, std::generic_category(), "cannot read /proc");
  std::uint64_t pages = 0;
  while (const dirent* entry = readdir(processes.get())) {
    const std::optional<std::uint64_t> id = numberIn(entry->d_name);
    if (!id || getpgid(static_cast<pid_t>(*id)) != group) continue;
    std::uint64_t size = 0;
    std::uint64_t resident = 0;
    std::uint64_t shared = 0;
    std::ifstream(fmt::format("/proc/{}/statm", *id)) >> size >> resident >> shared;
    pages += resident - std::min(shared, resident);
  }
  return pages * static_cast<std::uint64_t>(getpagesize());
}

// Owns a child process and its group.
class Child {
 public:
  Child(const Invocation& invocation, int out, int err) {
    std::vector<std::string> words{invocation.program.string()};
    words.insert(words.end(), invocation.arguments.begin(), invocation.arguments.end());
    std::vector<std::string> settings = environmentWith(invocation.environment);
    const std::vector<char*> arguments = pointersTo(words);
    const std::vector<char*> environment = pointersTo(settings);
    Launch launch{arguments.data(),
                  environment.data(),
                  invocation.folder.c_str(),
                  invocation.input.c_str(),
                  out,
                  err,
                  group_};
    id_ = launchChild(launch);
    if (launch.failure == 0) return;
    if (id_ > 0) waitpid(id_, nullptr, 0);
    throw std::system_error(launch.failure, std::generic_category(), "cannot start " + words[0]);
  }
  Child(const Child&) = delete;
  ~Child() {
    if (id_ > 0) reap();
  }

  // Becomes readable when the child ends. Invalid on kernels before 5.3, where polling has to do.
  [[nodiscard]] Descriptor watch() const {
    return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, id_, 0)));
  }

  // Leaves it unreaped, so that its id cannot be reused before its group is killed.
  [[nodiscard]] bool hasEnded() const {
    siginfo_t info{};
    return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  [[nodiscard]] std::uint64_t residentBytes() const { return residentBytesOfGroup(id_); }

  ProcessResult reap() {
    kill(-id_, SIGKILL);
    group_.watch(-1);
    int status = 0;
    rusage usage{};
    while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    id_ = 0;
    ProcessResult result{.code = WEXITSTATUS(status), .cpu = cpuTimeOf(usage)};
    const int relayed = result.code - wrapperSignalBase;
    if (WIFSIGNALED(status) || (relayed > 0 && relayed < NSIG)) {
      result.ending = ProcessResult::Ending::Signalled;
      result.code = WIFSIGNALED(status) ? WTERMSIG(status) : relayed;
    }
    return result;
  }

 private:
  GroupWatch group_;
  pid_t id_ = 0;
};

// Appends what can be read without waiting. False once there is more than `limit`.
bool drain(Descriptor& source, std::string& text, std::size_t limit) {
  std::array<char, 1U << 16U> buffer;
  while (source.get() >= 0 && text.size() <= limit) {
    const ssize_t count = read(source.get(), buffer.data(), buffer.size());
    if (count == 0) source.reset();
    if (count <= 0) break;
    text.append(buffer.data(), count);
  }
  if (text.size() <= limit) return true;
  text.resize(limit);
  return false;
}

}  // namespace

ProcessResult runProcess(const Invocation& invocation, const StopFlag& stop) {
  if (stop) throw Interrupted();
  Pipe outPipe = openPipe();
  Pipe errPipe = openPipe();
  Child child(invocation, outPipe.write.get(), errPipe.write.get());
  outPipe.write.reset();
  errPipe.write.reset();
  const Descriptor end = child.watch();
  const auto deadline = std::chrono::steady_clock::now() + invocation.limits.time;
  auto nextMemoryCheck = std::chrono::steady_clock::now() + memoryCheckInterval;

  std::string out;
  std::string err;
  std::optional<ProcessResult::Ending> cutShort;
  for (bool ended = false; !ended && !cutShort;) {
    std::array<pollfd, 3> watched{
        {{outPipe.read.get(), POLLIN, 0}, {errPipe.read.get(), POLLIN, 0}, {end.get(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), pollMilliseconds);
    if (stop) throw Interrupted();
    ended = child.hasEnded();
    const auto now = std::chrono::steady_clock::now();
    if (!drain(outPipe.read, out, invocation.limits.outputBytes) ||
        !drain(errPipe.read, err, invocation.limits.outputBytes)) {
      cutShort = ProcessResult::Ending::TooMuchOutput;
    } else if (!ended && now > deadline) {
      cutShort = ProcessResult::Ending::TimedOut;
    } else if (!ended && now > nextMemoryCheck) {
      nextMemoryCheck = now + memoryCheckInterval;
      if (child.residentBytes() > invocation.limits.memoryBytes) {
        cutShort = ProcessResult::Ending::TooMuchMemory;
      }
    }
  }
  ProcessResult result = child.reap();
  result.ending = cutShort.value_or(result.ending);
  result.out = std::move(out);
  result.err = std::move(err);
  return result;
}

bool succeeded(const ProcessResult& result) {
  return result.ending == ProcessResult::Ending::Exited && result.code == 0;
}

Fate fateOf(const ProcessResult& result) {
  switch (result.ending) {
    case ProcessResult::Ending::Exited:
      return result.code == 0 ? Fate::Answered : Fate::Crashed;
    case ProcessResult::Ending::Signalled: {
      // These come from a person, a scheduler or the kernel, and say nothing about the program.
      const int signal = result.code;
      const bool fromOutside = signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
                               signal == SIGHUP || signal == SIGXCPU || signal == SIGXFSZ;
      return fromOutside ? Fate::Unknown : Fate::Crashed;
    }
    case ProcessResult::Ending::TimedOut:
    case ProcessResult::Ending::TooMuchMemory:
      return Fate::Hung;
    case ProcessResult::Ending::TooMuchOutput:
      break;
  }
  return Fate::Unknown;
}

std::string describeEnding(const ProcessResult& result) {
  switch (result.ending) {
    case ProcessResult::Ending::Exited:
      return fmt::format("exit status {}", result.code);
    case ProcessResult::Ending::Signalled: {
      if (result.code == unknownSignal) return "a crash that was reported as exit status 1";
      const char* name = sigabbrev_np(result.code);
      return fmt::format("signal {} (SIG{})", result.code, name != nullptr ? name : "RT");
    }
    case ProcessResult::Ending::TimedOut:
      return "no end within the time limit";
    case ProcessResult::Ending::TooMuchOutput:
      return "more output than the limit";
    case ProcessResult::Ending::TooMuchMemory:
      return "more memory than the limit";
  }
  return {};
}

OwnUse ownUse() {
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  return {cpuTimeOf(own), static_cast<std::uint64_t>(own.ru_maxrss) << 10U};
}

Seconds totalCpuTime() {
  rusage own{};
  rusage children{};
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  return cpuTimeOf(own) + cpuTimeOf(children);
}

}  // namespace wrtcheck::swift

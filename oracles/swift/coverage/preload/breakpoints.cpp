// Preloaded into a compiler, this puts a breakpoint on each block that is watched, and takes it
// away when it is hit. So a block costs one signal at most, and nothing once it has been seen.
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <span>

#include "oracles/swift/coverage/preload/protocol.h"

#ifdef __x86_64__
namespace wrtcheck::swift::preload {
namespace {

using SetAction = int (*)(int, const struct sigaction*, struct sigaction*);

constexpr std::uint8_t int3 = 0xCC;

// A signal handler can have no other state than this.
struct Breakpoints {
  std::uint8_t* base = nullptr;
  std::span<const std::uint64_t> addresses;
  std::span<State> states;
  std::uint8_t* saved = nullptr;  // The byte that each has replaced.
  struct sigaction earlier {};
  bool armed = false;
} breakpoints;

template <class Item>
std::span<Item> mapped(const char* variable) {
  const char* path = std::getenv(variable);
  const int file = path != nullptr ? open(path, O_RDWR | O_CLOEXEC) : -1;
  if (file < 0) return {};
  const auto size = static_cast<std::size_t>(lseek(file, 0, SEEK_END));
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (start == MAP_FAILED) return {};
  return {static_cast<Item*>(start), size / sizeof(Item)};
}

bool isWantedProgram() {
  const char* path = std::getenv(programVariable);
  struct stat wanted {};
  struct stat own {};
  return path != nullptr && stat(path, &wanted) == 0 && stat("/proc/self/exe", &own) == 0 &&
         wanted.st_dev == own.st_dev && wanted.st_ino == own.st_ino;
}

// That of the C library, which no other preloaded library stands in front of.
SetAction systemSigaction() {
  return reinterpret_cast<SetAction>(dlsym(RTLD_DEFAULT, "__sigaction"));
}

void onTrap(int signal, siginfo_t* info, void* context) {
  const auto& [base, addresses, states, saved, earlier, armed] = breakpoints;
  greg_t& next = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
  const std::uint64_t address = next - 1 - reinterpret_cast<std::uint64_t>(base);
  const auto block =
      static_cast<std::size_t>(std::ranges::lower_bound(addresses, address) - addresses.begin());
  if (block < addresses.size() && addresses[block] == address && states[block] != State::Ignored) {
    states[block] = State::Reached;
    if (saved[block] != int3) {
      base[address] = saved[block];
      --next;
      return;
    }
  }
  // It is the breakpoint of another tool, or a real trap.
  if ((earlier.sa_flags & SA_SIGINFO) != 0) return earlier.sa_sigaction(signal, info, context);
  systemSigaction()(signal, &earlier, nullptr);
  raise(signal);
}

[[gnu::constructor]] void arm() {
  auto& [base, addresses, states, saved, earlier, armed] = breakpoints;
  if (!isWantedProgram()) return;
  addresses = mapped<const std::uint64_t>(addressesVariable);
  states = mapped<State>(statesVariable);
  if (addresses.empty() || addresses.size() != states.size()) return;
  // The program comes first.
  dl_iterate_phdr(
      [](dl_phdr_info* program, std::size_t, void*) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives it as a number.
        breakpoints.base = reinterpret_cast<std::uint8_t*>(program->dlpi_addr);
        return 1;
      },
      nullptr);
  const std::uint64_t first = addresses.front() - addresses.front() % getpagesize();
  saved = static_cast<std::uint8_t*>(std::malloc(addresses.size()));
  struct sigaction action {};
  action.sa_sigaction = onTrap;
  action.sa_flags = SA_SIGINFO;
  armed = saved != nullptr &&
          mprotect(base + first, addresses.back() + 1 - first,
                   PROT_READ | PROT_WRITE | PROT_EXEC) == 0 &&
          systemSigaction()(SIGTRAP, &action, &earlier) == 0;
  for (std::size_t i = 0; armed && i < addresses.size(); ++i) {
    if (states[i] == State::Ignored) continue;
    saved[i] = base[addresses[i]];
    base[addresses[i]] = int3;
  }
}

}  // namespace

// LLVM would take every breakpoint for a crash.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those are reserved.
extern "C" int sigaction(int signal, const struct sigaction* action,
                         struct sigaction* old) noexcept {
  if (breakpoints.armed && signal == SIGTRAP) action = nullptr;
  return reinterpret_cast<SetAction>(dlsym(RTLD_NEXT, "sigaction"))(signal, action, old);
}

}  // namespace wrtcheck::swift::preload
#endif

#include "oracles/swift/cleanup.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <system_error>
#include <thread>

namespace wrtcheck::swift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view rootPrefix = "wrtcheck-scratch-";
constexpr pid_t reserved = -1;
using Groups = std::array<std::atomic<pid_t>, 4096>;

[[noreturn]] void failWithErrno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

int openFolder(const fs::path& path) {
  return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

void awaitEnd(int pipe) {
  for (char none = 0; read(pipe, &none, 1) < 0 && errno == EINTR;) {
  }
}

// A scheduler or a power cut may end the cleanup process too. The owner of a root holds a lock on
// it.
void removeAbandonedRoots(const fs::path& parent) {
  constexpr std::time_t secondsToTakeLock = 60;
  std::error_code error;
  for (fs::directory_iterator entry(parent, error), end; entry != end; entry.increment(error)) {
    if (!entry->path().filename().string().starts_with(rootPrefix)) continue;
    const int folder = openFolder(entry->path());
    if (folder < 0) continue;
    struct stat facts {};
    if (fstat(folder, &facts) == 0 && facts.st_uid == geteuid() &&
        facts.st_mtime + secondsToTakeLock < std::time(nullptr) &&
        flock(folder, LOCK_EX | LOCK_NB) == 0) {
      fs::remove_all(entry->path(), error);
    }
    close(folder);
  }
}

class CleanupProcess {
 public:
  CleanupProcess() {
    const char* chosen = std::getenv("TMPDIR");
    const fs::path parent = fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
    removeAbandonedRoots(parent);
    void* shared =
        mmap(nullptr, sizeof(Groups), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    std::array<int, 2> ends{};
    std::array<int, 2> ready{};
    if (shared == MAP_FAILED || pipe2(ends.data(), O_CLOEXEC) != 0 ||
        pipe2(ready.data(), O_CLOEXEC) != 0)
      failWithErrno("cannot open a pipe");
    groups_ = new (shared) Groups{};
    std::string name = (parent / rootPrefix).string() + "XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      failWithErrno("cannot make a temporary folder in " + parent.string());
    root_ = name;
    process_ = fork();
    if (process_ == 0) cleanUpAfter(ends[0]);
    // Until it has left our process group and closed its files, a kill would take it with us.
    close(ready[1]);
    awaitEnd(ready[0]);
    close(ready[0]);
    close(ends[0]);
    ownerPipe_ = ends[1];
    lock_ = openFolder(root_);
    flock(lock_, LOCK_SH | LOCK_NB);
  }
  CleanupProcess(const CleanupProcess&) = delete;
  CleanupProcess& operator=(const CleanupProcess&) = delete;

  // After an orderly exit, nothing is left even for a moment.
  ~CleanupProcess() {
    if (getpid() != owner_) return;
    std::error_code ignored;
    fs::remove_all(root_, ignored);
    if (process_ > 0 && kill(process_, SIGKILL) == 0) waitpid(process_, nullptr, 0);
    close(ownerPipe_);
    close(lock_);
  }

  [[nodiscard]] const fs::path& root() const { return root_; }
  [[nodiscard]] Groups& groups() const { return *groups_; }

 private:
  [[noreturn]] void cleanUpAfter(int ownerPipe) const {
    setsid();  // Out of the reach of signals to our process group.
    prctl(PR_SET_NAME, "scratch-cleanup");
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    // It must keep no lock and no pipe of ours open.
    dup2(ownerPipe, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    awaitEnd(STDIN_FILENO);
    for (const std::atomic<pid_t>& group : *groups_) {
      if (const pid_t id = group; id > 0) kill(-id, SIGKILL);
    }
    // A child may still write while it dies.
    constexpr int attempts = 100;
    std::error_code error;
    for (int i = 0; i < attempts && (fs::remove_all(root_, error), error); ++i)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    _exit(EXIT_SUCCESS);
  }

  fs::path root_;
  Groups* groups_ = nullptr;
  pid_t owner_ = getpid();
  pid_t process_ = 0;
  int ownerPipe_ = -1;  // The kernel closes it when we die.
  int lock_ = -1;
};

const CleanupProcess& cleanupProcess() {
  static const CleanupProcess one;
  return one;
}

}  // namespace

const fs::path& temporaryRoot() { return cleanupProcess().root(); }

GroupWatch::GroupWatch() {
  for (std::atomic<pid_t>& slot : cleanupProcess().groups()) {
    if (pid_t vacant = 0; slot.compare_exchange_strong(vacant, reserved)) {
      slot_ = &slot;
      return;
    }
  }
}

}  // namespace wrtcheck::swift

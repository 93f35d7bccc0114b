#pragma once

#include <sys/types.h>

#include <atomic>
#include <filesystem>

// A process cannot clean up after SIGKILL, so a second one waits for the death of this one. It then
// kills the children that are left and removes the temporary files. It starts on first use.
namespace wrtcheck::swift {

// The folder for all temporary files of this process. Throws std::system_error.
[[nodiscard]] const std::filesystem::path& temporaryRoot();

// For as long as it lives, a process group will not outlive this process.
class GroupWatch {
 public:
  // Throws std::system_error.
  GroupWatch();
  GroupWatch(const GroupWatch&) = delete;
  GroupWatch& operator=(const GroupWatch&) = delete;
  ~GroupWatch() { *slot_ = 0; }

  // Safe between vfork and exec.
  void watch(pid_t group) const { *slot_ = group; }

 private:
  std::atomic<pid_t> spare_{};  // For when all slots are taken.
  std::atomic<pid_t>* slot_ = &spare_;
};

}  // namespace wrtcheck::swift

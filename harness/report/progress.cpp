#include "harness/report/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "harness/io/quoting.h"

namespace wrtcheck::harness {
namespace {

constexpr std::chrono::seconds plainInterval{10};

bool isCapableTerminal() {
  const char* kind = std::getenv("TERM");
  // The only escape sequences that we write are those that redraw the status line.
  const char* plain = std::getenv("NO_COLOR");
  if (plain != nullptr && *plain != '\0') return false;
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// Progress that cannot be written is no reason to end a campaign.
void put(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

Progress::Progress() : live_(isCapableTerminal()) {}

Progress::~Progress() { eraseStatus(); }

void Progress::update(const std::string& status) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (live_) {
    // A line that wraps cannot be overwritten.
    put("\r" + printable(status.substr(0, terminalWidth() - 1), "") + "\x1b[K");
  } else if (now - lastPlainLine_ >= plainInterval) {
    lastPlainLine_ = now;
    put(printable(status) + "\n");
  }
}

void Progress::note(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  eraseStatus();
  put(printable(line) + "\n");
}

void Progress::eraseStatus() const {
  if (live_) put("\r\x1b[K");
}

}  // namespace wrtcheck::harness

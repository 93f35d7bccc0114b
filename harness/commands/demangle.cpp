#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "harness/commands/commands.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "oracles/reference/symbols/filter.h"

namespace wrtcheck::harness {
namespace {

// Appends what standard input has ready, without waiting for more. False at its end.
bool readSomeInput(std::string& text) {
  std::array<char, std::size_t{1} << 16U> buffer;
  ssize_t count = 0;
  while ((count = read(STDIN_FILENO, buffer.data(), buffer.size())) < 0) {
    if (errno != EINTR) throw InputError(fmt::format("<stdin>: {}", std::strerror(errno)));
  }
  text.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

class DemangleCommand : public Command {
 public:
  Usage usage() override {
    return {"demangle",
            "Print symbols as `swift-demangle --compact` does",
            {{"symbols", "SYMBOL", "Without any, rewrites the symbols in standard input", &symbols_,
              Presence::Optional},
             {"--remangle", "", "Print each symbol as it is spelled from its tree", &remangle_},
             {"--tree", "", "Print each symbol's tree, as --tree-only does", &tree_}},
            {"wrtcheck demangle '$s1m1fyS2fFTJrSpSr'", "nm Model.o | wrtcheck demangle"}};
  }

  ExitStatus run() override {
    if (remangle_ && tree_) throw InputError("--remangle and --tree contradict each other");
    using Output = symbols::Filter::Output;
    const Output output = remangle_ ? Output::symbol : tree_ ? Output::tree : Output::text;
    symbols::Filter filter(
        output, [this](std::string_view symbol, const auto& error) { complain(symbol, error); });
    for (const std::string& symbol : symbols_) {
      filter.rewriteSymbol(symbol, out_);
      out_ += '\n';
      flush();
    }
    if (symbols_.empty()) filterInput(filter);
    return status_;
  }

 private:
  void filterInput(symbols::Filter& filter) {
    constexpr std::size_t maxLineBytes = std::size_t{16} << 20U;
    std::string pending;
    for (bool more = true; more && std::ferror(stdout) == 0;) {
      std::size_t searched = pending.size();
      more = readSomeInput(pending);
      if (!more && !pending.empty()) pending += '\n';
      std::size_t start = 0;
      for (std::size_t end = 0; (end = pending.find('\n', searched)) != std::string::npos;) {
        ++line_;
        filter.rewriteText(std::string_view(pending).substr(start, end + 1 - start), out_);
        start = searched = end + 1;
        if (out_.size() > symbols::maxPrintedBytes) flush();
      }
      pending.erase(0, start);
      flush();
      if (pending.size() > maxLineBytes) {
        throw InputError(
            fmt::format("<stdin>:{}: the line is past the limit of 16 MiB", line_ + 1));
      }
    }
  }

  void flush() {
    std::fwrite(out_.data(), 1, out_.size(), stdout);
    std::fflush(stdout);
    out_.clear();
  }

  void complain(std::string_view symbol, const symbols::SymbolError& error) {
    constexpr std::size_t shown = 100;
    constexpr std::array verdicts{"is malformed", "is outside the supported subset", "is refused"};
    show(stderr, "wrtcheck: {}'{}{}' {}: {}\n", line_ > 0 ? fmt::format("<stdin>:{}: ", line_) : "",
         symbol.substr(0, shown), symbol.size() > shown ? "..." : "",
         verdicts.at(static_cast<std::size_t>(error.failure())), error.what());
    const bool unsupported = error.failure() == symbols::Failure::unsupported;
    status_ = std::max(status_, unsupported ? ExitStatus::NoAnswer : ExitStatus::BadInput);
  }

  std::vector<std::string> symbols_;
  bool remangle_ = false;
  bool tree_ = false;
  std::string out_;
  std::size_t line_ = 0;
  ExitStatus status_ = ExitStatus::Clean;
};

}  // namespace

std::unique_ptr<Command> demangleCommand() { return std::make_unique<DemangleCommand>(); }

}  // namespace wrtcheck::harness

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "oracles/reference/symbols/error.h"
#include "oracles/reference/symbols/node.h"

namespace wrtcheck::symbols {

// Rewrites symbols as `swift-demangle` does with --compact, --test-remangle or --tree-only.
// A symbol that cannot be read is echoed and reported.
class Filter {
 public:
  enum class Output : std::uint8_t { text, symbol, tree };
  using Report = std::function<void(std::string_view symbol, const SymbolError& error)>;

  Filter(Output output, Report report) : output_(output), report_(std::move(report)) {}

  // These two append to `out`.
  void rewriteSymbol(std::string_view symbol, std::string& out);
  // Rewrites every word that looks like a symbol, and copies the rest.
  void rewriteText(std::string_view text, std::string& out);

 private:
  void rewrite(std::string_view symbol, bool mayBeProse, std::string& out);

  Output output_;
  Report report_;
  Arena arena_;
};

}  // namespace wrtcheck::symbols

#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/signature/origin.h"
#include "model/syntax/parser.h"

namespace wrtcheck::syntax {

// A source file that is valid UTF-8 and within the size limit. It points into the Source.
class SourceText {
 public:
  explicit SourceText(const Source& source);

  // Without a byte order mark.
  [[nodiscard]] std::string_view text() const { return text_; }
  // `place` points into `text()`.
  [[nodiscard]] ast::Origin origin(const char* place) const;
  [[noreturn]] void fail(const char* place, const std::string& cause) const;
  void checkNesting(std::size_t depth, const char* place) const;

 private:
  std::string_view name_;
  std::string_view text_;
  std::vector<const char*> lineStarts_;
};

}  // namespace wrtcheck::syntax

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/syntax/cursor.h"

namespace wrtcheck::harness {

// The active tokens of a file, for what the tree does not keep. It points into the source.
class SourceTokens {
 public:
  SourceTokens(const syntax::Source& source, const syntax::ParseOptions& options);

  [[nodiscard]] syntax::Cursor cursor() const { return {text_, tokens_}; }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  // The first token that is not before `origin`.
  [[nodiscard]] std::size_t indexAt(ast::Origin origin) const;
  // The token after the header of the declaration that is named at `name`: its `{`, if it has one.
  [[nodiscard]] std::size_t headerEnd(ast::Origin name) const;

 private:
  syntax::SourceText text_;
  std::vector<syntax::Token> tokens_;
};

}  // namespace wrtcheck::harness

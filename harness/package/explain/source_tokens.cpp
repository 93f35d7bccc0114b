#include "harness/package/explain/source_tokens.h"

#include <algorithm>
#include <utility>

#include "model/syntax/conditions.h"
#include "model/syntax/extent.h"

namespace wrtcheck::harness {

using syntax::Token;

SourceTokens::SourceTokens(const syntax::Source& source, const syntax::ParseOptions& options)
    : text_(source), tokens_(activeTokens(tokenize(text_), text_, options)) {
  matchBrackets(tokens_, text_);
}

std::size_t SourceTokens::indexAt(ast::Origin origin) const {
  const auto isEarlier = [&](const Token& token) {
    const ast::Origin own = text_.origin(token.text.data());
    return std::pair(own.line, own.column) < std::pair(origin.line, origin.column);
  };
  return std::partition_point(tokens_.begin(), tokens_.end() - 1, isEarlier) - tokens_.begin();
}

std::size_t SourceTokens::headerEnd(ast::Origin name) const {
  const syntax::Cursor all = cursor();
  std::size_t index = all.after(indexAt(name));
  for (; all[index].kind != Token::Kind::End; index = all.after(index)) {
    const Token& token = all[index];
    if (token.is("{") || token.is("}") || token.is(";")) break;
    if (token.startsLine() && !token.is("where") && !token.is("throws") && !token.is("async") &&
        !all[index - 1].is("where") && !all[index - 1].is(",") && !all[index - 1].is(":") &&
        !isUnfinished(all, index - 1) && !continuesLine(all, index)) {
      break;
    }
  }
  return index;
}

}  // namespace wrtcheck::harness

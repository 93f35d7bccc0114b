#pragma once

#include <vector>

#include "model/syntax/lexer.h"
#include "model/syntax/parser.h"

namespace wrtcheck::syntax {

// `tokens` without the `#if` directives and the branches that they turn off.
[[nodiscard]] std::vector<Token> activeTokens(const std::vector<Token>& tokens,
                                              const SourceText& source,
                                              const ParseOptions& options);

// Where `@differentiable`, `@derivative` and `@transpose` stand in the branches that are off.
[[nodiscard]] std::vector<ast::Origin> hiddenAttributes(const Source& source,
                                                        const ParseOptions& options);

}  // namespace wrtcheck::syntax

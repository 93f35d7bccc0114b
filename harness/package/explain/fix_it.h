#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/package/explain/explanation.h"
#include "model/syntax/lexer.h"

namespace wrtcheck::harness {

// Turns suggestions into edits of the source, whose layout the tree does not keep.
class FixItWriter {
 public:
  explicit FixItWriter(const std::vector<syntax::Source>& sources) : sources_(sources) {}

  // `site` is an AttributeSite without a `wrt:` clause.
  [[nodiscard]] FixIt write(const ast::Site& site, const ast::WrtSuggestion& suggestion);

 private:
  struct File {
    explicit File(const syntax::Source& source) : text(source), tokens(syntax::tokenize(text)) {}
    syntax::SourceText text;
    std::vector<syntax::Token> tokens;
  };

  const File& file(const std::string& name);

  const std::vector<syntax::Source>& sources_;
  std::map<std::string, File> files_;
};

}  // namespace wrtcheck::harness

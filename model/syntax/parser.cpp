#include "model/syntax/parser.h"

#include <charconv>
#include <deque>
#include <utility>

#include "model/syntax/conditions.h"
#include "model/syntax/file_parser.h"
#include "model/syntax/resolver.h"

namespace wrtcheck::syntax {
namespace {

struct LexedFile {
  LexedFile(const Source& source, const ParseOptions& options)
      : text(source), tokens(activeTokens(tokenize(text), text, options)) {
    matchBrackets(tokens, text);
  }
  [[nodiscard]] Cursor cursor() const { return {text, tokens}; }

  SourceText text;
  std::vector<Token> tokens;
};

}  // namespace

std::optional<Version> parseVersion(std::string_view text) {
  Version version{};
  const char* next = text.data();
  const char* end = next + text.size();
  for (unsigned& part : version) {
    const auto parsed = std::from_chars(next, end, part);
    if (parsed.ec != std::errc()) break;
    if (parsed.ptr == end) return version;
    if (*parsed.ptr != '.') break;
    next = parsed.ptr + 1;
  }
  return std::nullopt;
}

ast::Case parse(const std::vector<Source>& sources, const ParseOptions& options) {
  std::deque<LexedFile> files;
  NameSet aliases;
  for (const Source& source : sources)
    collectDifferentiableAliases(files.emplace_back(source, options).cursor(), aliases);

  ast::Case program;
  ast::Module& module =
      program.modules.emplace_back(ast::Module{std::string(ast::defaultModuleName)});
  for (std::size_t i = 0; i < sources.size(); ++i)
    module.files.push_back({sources[i].name, FileParser(files[i].cursor(), aliases).file()});
  resolveNames(module);
  return program;
}

ast::Case parse(std::string_view text) {
  return parse(std::vector{Source{std::string(ast::defaultFileName), std::string(text)}});
}

}  // namespace wrtcheck::syntax

#include "model/syntax/conditions.h"

#include <algorithm>
#include <string>
#include <utility>

#include "model/syntax/cursor.h"

namespace wrtcheck::syntax {
namespace {

// Every platform condition that holds. Any other is false.
constexpr auto platformFacts = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"os", "Linux"},
     {"arch", "x86_64"},
     {"_endian", "little"},
     {"_pointerBitWidth", "_64"},
     {"_runtime", "_Native"},
     {"_runtime", "_multithreaded"},
     {"canImport", "Swift"},
     {"canImport", "_Differentiation"},
     {"canImport", "_Concurrency"},
     {"canImport", "_StringProcessing"},
     {"canImport", "Glibc"},
     {"canImport", "Foundation"},
     {"canImport", "FoundationEssentials"},
     {"canImport", "FoundationNetworking"},
     {"canImport", "Dispatch"},
     {"canImport", "Observation"},
     {"canImport", "Synchronization"},
     {"canImport", "Cxx"},
     {"canImport", "Distributed"},
     {"canImport", "FoundationXML"},
     {"canImport", "RegexBuilder"},
     {"canImport", "Testing"},
     {"canImport", "XCTest"},
     {"hasAttribute", "differentiable"},
     {"hasAttribute", "derivative"},
     {"hasAttribute", "transpose"},
     {"hasAttribute", "noDerivative"},
     {"hasAttribute", "inlinable"},
     {"hasAttribute", "preconcurrency"},
     {"hasAttribute", "retroactive"},
     {"hasFeature", "TypedThrows"},
     {"hasFeature", "Macros"},
     {"hasFeature", "ParameterPacks"}});

// Reads the condition of one directive. Brackets are not matched yet.
class ConditionReader {
 public:
  ConditionReader(Cursor& cursor, const ParseOptions& options)
      : cursor_(cursor), options_(options) {}

  bool disjunction() {
    bool holds = conjunction();
    while (acceptDoubled("|")) holds = conjunction() || holds;
    return holds;
  }

 private:
  bool acceptDoubled(std::string_view character) {
    return cursor_.peek(1).is(character) && cursor_.accept(character) && cursor_.accept(character);
  }

  bool conjunction() {
    bool holds = operand();
    while (acceptDoubled("&")) holds = operand() && holds;
    return holds;
  }

  bool operand() {
    const Cursor::Level level(cursor_);
    if (cursor_.accept("!")) return !operand();
    if (cursor_.accept("(")) {
      const bool holds = disjunction();
      cursor_.expect(")");
      return holds;
    }
    if (!cursor_.peek().isWord()) cursor_.expected("a condition");
    const std::string_view name = cursor_.next().text;
    // Module interfaces ask for `$Feature`, of features that their own compiler has.
    if (cursor_.peek().startsLine() || !cursor_.accept("("))
      return name == "true" || std::ranges::count(options_.defines, name) > 0 ||
             (name.starts_with('$') && name != "$Embedded");
    if (name == "swift") return compare(options_.language);
    if (name == "compiler") return compare(options_.compiler);
    const std::pair fact(name, cursor_.peek().text);
    while (!cursor_.at(")") && cursor_.peek().kind != Token::Kind::End) cursor_.next();
    cursor_.expect(")");
    if (name == "canImport" && std::ranges::count(options_.importable, fact.second) > 0)
      return true;
    return std::find(platformFacts.begin(), platformFacts.end(), fact) != platformFacts.end();
  }

  bool compare(const Version& actual) {
    const bool below = cursor_.accept("<");
    if (!below && !(cursor_.accept(">") && cursor_.accept("="))) cursor_.expected("'>=' or '<'");
    const auto wanted = parseVersion(cursor_.peek().text);
    if (!wanted) cursor_.expected("a version");
    cursor_.next();
    cursor_.expect(")");
    return (actual < *wanted) == below;
  }

  Cursor& cursor_;
  const ParseOptions& options_;
};

// An `#if` whose `#endif` is still to come.
struct OpenConditional {
  const char* place;
  bool active;   // The current branch is.
  bool settled;  // No later branch can be.
};

}  // namespace

std::vector<Token> activeTokens(const std::vector<Token>& tokens, const SourceText& source,
                                const ParseOptions& options) {
  Cursor cursor(source, tokens);
  std::vector<Token> kept;
  kept.reserve(tokens.size());
  std::vector<OpenConditional> open;
  bool cut = false;
  while (cursor.position() < tokens.size()) {
    const Token& token = cursor.next();
    const bool active = open.empty() || open.back().active;
    if (!token.is("#if") && !token.is("#elseif") && !token.is("#else") && !token.is("#endif")) {
      if (!active) continue;
      kept.push_back(token);
      if (std::exchange(cut, false)) kept.back().gap = Token::Gap::Directive;
      continue;
    }
    cut = true;
    if (token.is("#if")) open.push_back({token.text.data(), false, !active});
    source.checkNesting(open.size(), token.text.data());
    if (open.empty()) source.fail(token.text.data(), std::string(token.text) + " without #if");
    if (token.is("#endif")) {
      open.pop_back();
      continue;
    }
    const bool holds = token.is("#else") || ConditionReader(cursor, options).disjunction();
    open.back().active = holds && !open.back().settled;
    open.back().settled = holds || open.back().settled;
  }
  if (!open.empty()) source.fail(open.back().place, "#if without #endif");
  return kept;
}

std::vector<ast::Origin> hiddenAttributes(const Source& source, const ParseOptions& options) {
  std::vector<ast::Origin> hidden;
  if (source.text.find("#if") == std::string::npos) return hidden;
  const SourceText text(source);
  const std::vector<Token> all = tokenize(text);
  const std::vector<Token> active = activeTokens(all, text, options);
  auto kept = active.begin();
  for (auto token = all.begin(); token->kind != Token::Kind::End; ++token) {
    if (kept->text.data() == token->text.data()) {
      ++kept;
    } else if (token->is("@") && (token[1].is("differentiable") || token[1].is("derivative") ||
                                  token[1].is("transpose"))) {
      hidden.push_back(text.origin(token->text.data()));
    }
  }
  return hidden;
}

}  // namespace wrtcheck::syntax

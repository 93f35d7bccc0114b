#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/signature/decl.h"
#include "model/syntax/cursor.h"
#include "model/syntax/extent.h"

namespace wrtcheck::syntax {

using NameSet = std::set<std::string_view>;

// Adds the typealiases among `tokens` that stand for something differentiable.
void collectDifferentiableAliases(const Cursor& tokens, NameSet& aliases);

// Parses one file, leaving its type names unresolved. Declarations (decl_parser.cpp) and code
// (code_parser.cpp) nest in each other.
class FileParser {
 public:
  FileParser(const Cursor& tokens, const NameSet& differentiableAliases);

  [[nodiscard]] std::vector<ast::Decl> file();

 private:
  // Whether a parameter's only name is also its label.
  enum class Labels : std::uint8_t { Implied, Explicit };

  // One declaration in the source can be several in the tree, as `var a, b: Float` is.
  std::vector<ast::Decl> declaration();
  void singleDeclaration(ast::Decl& decl);
  void declareName(ast::Decl& decl);
  std::vector<ast::Decl> members();
  std::vector<ast::Decl> variables(const ast::Decl& prefix);
  std::vector<ast::Decl> enumCases(const ast::Decl& prefix);
  ast::VariableDecl binding(bool constant);
  ast::FunctionDecl function(ast::Decl& decl);
  ast::InitializerDecl initializer();
  ast::NominalDecl nominal(ast::NominalKind kind);
  ast::Signature signature(Labels labels);
  ast::Parameter parameter(Labels labels);
  std::vector<ast::Accessor> accessors();
  ast::Accessor accessor();
  bool skipSemicolons();

  [[nodiscard]] bool atDeclaration() const;
  std::optional<ast::Body> optionalBody();
  ast::Body body();
  void statement(std::vector<ast::Statement>& statements);
  ast::ReturnStatement returnStatement();
  TokenRange takeCode(CodeKind kind);
  ast::Expression expression(TokenRange range);
  [[nodiscard]] bool isValueName(std::size_t index) const;
  std::optional<ast::MemberExpression> memberExpression(TokenRange range);
  std::optional<ast::CallExpression> callExpression(TokenRange range);
  ast::Verbatim verbatim(TokenRange range);
  void searchVerbatim(TokenRange range, ast::Verbatim& code);
  [[nodiscard]] bool mentionsDifferentiation(TokenRange range) const;
  // Until `reveal`, names that `range` may bind are not taken for the declarations that they name.
  void hideBindings(TokenRange range);
  void reveal(std::size_t hiddenBefore);

  Cursor cursor_;
  std::vector<std::size_t> mentions_;  // The tokens that have to do with differentiation.
  NameSet hidden_;
  std::vector<std::string_view> hiddenInOrder_;
  std::size_t verbatimBytes_ = 0;
};

}  // namespace wrtcheck::syntax

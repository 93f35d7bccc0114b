#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "generators/signature/edits/parts.h"

namespace wrtcheck::generators {

// The number of a declaration in allDeclarations().
using DeclId = std::size_t;

// A copy of a case that is being changed. Removals and additions wait until the end, so that every
// declaration keeps its number.
class CaseEdit {
 public:
  explicit CaseEdit(ast::Case program);
  CaseEdit(const CaseEdit&) = delete;
  CaseEdit& operator=(const CaseEdit&) = delete;

  [[nodiscard]] ast::Decl& operator[](DeclId id) { return *entries_.at(id).decl; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  void remove(DeclId id) { removed_.insert(id); }
  // Adds `decl` at the end of the file that `near` is in.
  void append(DeclId near, ast::Decl decl);
  // Applies `change` to each node of each written type.
  void rewriteTypes(const std::function<ast::Type(const ast::Type&)>& change);

  [[nodiscard]] ast::Case finish() &&;

 private:
  struct Entry {
    ast::Decl* decl;
    ast::SourceFile* file;
    std::function<void()> erase;
  };
  void index(ast::Decl& decl, ast::SourceFile& file, std::function<void()> erase);
  void indexAll(std::vector<ast::Decl>& list, ast::SourceFile& file);

  ast::Case program_;
  std::vector<Entry> entries_;
  std::set<DeclId, std::greater<>> removed_;
  std::vector<std::pair<ast::SourceFile*, ast::Decl>> added_;
};

}  // namespace wrtcheck::generators

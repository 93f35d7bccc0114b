#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "generators/signature/edits/obligations.h"
#include "generators/signature/edits/parts.h"

namespace wrtcheck::generators {

// The number of a declaration in allDeclarations().
using DeclId = std::size_t;

// A copy of a case that is being changed. Removals and additions wait until the end, so that every
// declaration keeps its number.
class Edit {
 public:
  explicit Edit(ast::Case program);
  Edit(const Edit&) = delete;
  Edit& operator=(const Edit&) = delete;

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

// What a pass works with: it reads the case here, and proposes changes to it. A proposal is handed
// on only if it changes something and takes on no obligation, so a pass need not be careful.
class Workshop {
 public:
  // Returns whether to stop.
  using Visitor = std::function<bool(ast::Case)>;

  Workshop(const ast::Case& program, Visitor visit);

  [[nodiscard]] const ast::Lookup& lookup() const { return lookup_; }
  [[nodiscard]] std::size_t size() const { return refs_.size(); }
  [[nodiscard]] const ast::DeclRef& ref(DeclId id) const { return refs_.at(id); }
  [[nodiscard]] const ast::Decl& operator[](DeclId id) const { return ref(id).decl(); }
  [[nodiscard]] bool stopped() const { return stopped_; }

  // The declarations that have to change with `id`, itself included: its overrides, witnesses,
  // overloads and derivatives.
  [[nodiscard]] std::vector<DeclId> family(DeclId id) const;

  void propose(const std::function<void(Edit&)>& change);
  void proposeFor(DeclId id, const std::function<void(ast::Decl&)>& change);
  // Proposes `change` for the whole family of `id`, then for `id` alone.
  void proposeForFamily(DeclId id, const std::function<void(ast::Decl&)>& change);

 private:
  ast::Lookup lookup_;
  std::vector<ast::DeclRef> refs_;
  Obligations obligations_;
  Visitor visit_;
  bool stopped_ = false;
};

}  // namespace wrtcheck::generators

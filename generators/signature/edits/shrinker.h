#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "generators/edit.h"
#include "generators/signature/edits/case_edit.h"
#include "generators/signature/edits/obligations.h"

namespace wrtcheck::generators {

// What a pass works with: it reads the case here, and proposes changes to it. A proposal is handed
// on only if it changes something and takes on no obligation, so a pass need not be careful.
class CaseShrinker {
 public:
  // Returns whether to stop.
  using Visitor = std::function<bool(Shrink<ast::Case>)>;

  CaseShrinker(const ast::Case& program, const std::set<EditKey>& leftOut, Visitor visit);

  // The shrinks that `pass` proposes get this name.
  void run(std::string_view name, void (*pass)(CaseShrinker&));

  [[nodiscard]] const ast::Lookup& lookup() const { return lookup_; }
  [[nodiscard]] std::size_t size() const { return refs_.size(); }
  [[nodiscard]] const ast::DeclRef& ref(DeclId id) const { return refs_.at(id); }
  [[nodiscard]] const ast::Decl& operator[](DeclId id) const { return ref(id).decl(); }
  [[nodiscard]] bool stopped() const { return stopped_; }

  // The declarations that have to change with `id`, itself included: its overrides, witnesses,
  // overloads and derivatives.
  [[nodiscard]] std::vector<DeclId> family(DeclId id) const;

  void propose(const std::function<void(CaseEdit&)>& change);
  void proposeFor(DeclId id, const std::function<void(ast::Decl&)>& change);
  // Proposes `change` for the whole family of `id`, then for `id` alone.
  void proposeForFamily(DeclId id, const std::function<void(ast::Decl&)>& change);

 private:
  void proposeAt(const ast::DeclRef& place, const std::function<void(CaseEdit&)>& change);
  [[nodiscard]] EditKey nextKey(const ast::DeclRef& place, std::string_view text);

  ast::Lookup lookup_;
  std::vector<ast::DeclRef> refs_;
  Obligations obligations_;
  const std::set<EditKey>& leftOut_;
  Visitor visit_;
  EditKey tokens_ = 0;
  std::string_view pass_;
  std::set<std::size_t> seen_;  // Several passes can arrive at one case.
  std::map<EditKey, EditKey> repeats_;
  bool stopped_ = false;
};

}  // namespace wrtcheck::generators

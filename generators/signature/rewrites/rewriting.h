#pragma once

#include <functional>
#include <optional>

#include "generators/signature/edits/case_edit.h"
#include "generators/signature/rewrites/location.h"

namespace wrtcheck::generators {

// One rewrite in progress: the case as it was, the place, and a copy to change.
class CaseRewriting {
 public:
  CaseRewriting(const ast::Lookup& lookup, const Location& place)
      : lookup_(lookup),
        place_(place),
        refs_(allDeclarations(lookup.program())),
        edit_(lookup.program()) {}

  [[nodiscard]] const ast::Lookup& lookup() const { return lookup_; }
  [[nodiscard]] const Location& place() const { return place_; }
  [[nodiscard]] const std::vector<ast::DeclRef>& declarations() const { return refs_; }
  [[nodiscard]] CaseEdit& edit() { return edit_; }

  // The copy of a declaration. Null for one in Verbatim code, which cannot be changed.
  [[nodiscard]] ast::Decl* copyOf(const ast::DeclRef& ref);
  // Takes the place's declaration out, and adds `replacement` at the end of its file.
  void replaceAtEnd(ast::Decl replacement);
  // None if nothing has changed.
  [[nodiscard]] std::optional<ast::Case> finish() &&;

 private:
  const ast::Lookup& lookup_;
  const Location& place_;
  std::vector<ast::DeclRef> refs_;
  CaseEdit edit_;
};

// Each gets the copy of the place's declaration, and returns false if it does not apply there.
[[nodiscard]] bool nameParameter(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool unqualifyOriginal(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool spellOutSetter(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool restateAttribute(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool matchMutating(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool witnessInProtocolExtension(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool inlineGenericCall(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool wrapMethodInClosure(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool mentionOuterGenerics(CaseRewriting& rewriting, ast::Decl& decl);

// These change a type, so they change it throughout the case: a requirement and its witness, an
// original and its derivative, and both sides of a conversion have to stay in step.
[[nodiscard]] bool borrowAsShared(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool flattenResult(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool splitInoutTuple(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool variadicAsArray(CaseRewriting& rewriting, ast::Decl& decl);
[[nodiscard]] bool wrapPlainElements(CaseRewriting& rewriting, ast::Decl& decl);

}  // namespace wrtcheck::generators

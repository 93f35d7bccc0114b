#include "generators/signature/edits/case_edit.h"

namespace wrtcheck::generators {

using namespace ast;

CaseEdit::CaseEdit(Case program) : program_(std::move(program)) {
  for (Module& module : program_.modules) {
    for (SourceFile& file : module.files) indexAll(file.declarations, file);
  }
}

void CaseEdit::indexAll(std::vector<Decl>& list, SourceFile& file) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    index(list[i], file, [&list, i] { eraseAt(list, i); });
  }
}

void CaseEdit::index(Decl& decl, SourceFile& file, std::function<void()> erase) {
  entries_.push_back({&decl, &file, std::move(erase)});
  if (auto* members = membersOf(decl)) indexAll(*members, file);
  for (Body* body : bodies(decl)) {
    for (std::size_t i = 0; i < body->statements.size(); ++i) {
      if (auto* local = std::get_if<Decl>(&body->statements[i].node)) {
        index(*local, file, [body, i] { eraseAt(body->statements, i); });
      }
    }
  }
}

void CaseEdit::append(DeclId near, Decl decl) {
  added_.emplace_back(entries_.at(near).file, std::move(decl));
}

void CaseEdit::rewriteTypes(const std::function<Type(const Type&)>& change) {
  for (const Entry& entry : entries_) {
    for (Type* type : writtenTypes(*entry.decl)) *type = rewritten(*type, change);
  }
}

Case CaseEdit::finish() && {
  // From the back, so that no removal moves a declaration that is still to go.
  for (const DeclId id : removed_) entries_.at(id).erase();
  for (auto& [file, decl] : added_) file->declarations.push_back(std::move(decl));
  return std::move(program_);
}

}  // namespace wrtcheck::generators

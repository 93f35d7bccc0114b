#include "generators/signature/edits/workshop.h"

#include <algorithm>

namespace wrtcheck::generators {

using namespace ast;

namespace {

const std::string& familyName(const Decl& decl) {
  for (const RegistrationAttribute* registration : registrations(decl)) {
    if (registration->kind == RegistrationAttribute::Kind::Derivative) {
      return registration->original.name;
    }
  }
  return decl.name;
}

}  // namespace

Edit::Edit(Case program) : program_(std::move(program)) {
  for (Module& module : program_.modules) {
    for (SourceFile& file : module.files) indexAll(file.declarations, file);
  }
}

void Edit::indexAll(std::vector<Decl>& list, SourceFile& file) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    index(list[i], file, [&list, i] { eraseAt(list, i); });
  }
}

void Edit::index(Decl& decl, SourceFile& file, std::function<void()> erase) {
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

void Edit::append(DeclId near, Decl decl) {
  added_.emplace_back(entries_.at(near).file, std::move(decl));
}

void Edit::rewriteTypes(const std::function<Type(const Type&)>& change) {
  for (const Entry& entry : entries_) {
    for (Type* type : writtenTypes(*entry.decl)) *type = rewritten(*type, change);
  }
}

Case Edit::finish() && {
  // From the back, so that no removal moves a declaration that is still to go.
  for (const DeclId id : removed_) entries_.at(id).erase();
  for (auto& [file, decl] : added_) file->declarations.push_back(std::move(decl));
  return std::move(program_);
}

Workshop::Workshop(const Case& program, Visitor visit)
    : lookup_(program),
      refs_(allDeclarations(program)),
      obligations_(obligationsOf(program)),
      visit_(std::move(visit)) {}

std::vector<DeclId> Workshop::family(DeclId id) const {
  const Decl& decl = (*this)[id];
  const std::string& name = familyName(decl);
  if (name.empty()) return {id};
  const std::size_t arity = valueTypes(decl).size();
  std::vector<DeclId> found;
  for (DeclId other = 0; other < size(); ++other) {
    const Decl& candidate = (*this)[other];
    if (familyName(candidate) == name && valueTypes(candidate).size() == arity) {
      found.push_back(other);
    }
  }
  return found;
}

void Workshop::propose(const std::function<void(Edit&)>& change) {
  if (stopped_) return;
  Edit edit(lookup_.program());
  change(edit);
  Case candidate = std::move(edit).finish();
  if (candidate == lookup_.program()) return;
  const Obligations taken = obligationsOf(candidate);
  if (std::includes(obligations_.begin(), obligations_.end(), taken.begin(), taken.end())) {
    stopped_ = visit_(std::move(candidate));
  }
}

void Workshop::proposeFor(DeclId id, const std::function<void(Decl&)>& change) {
  if (stopped_) return;
  // Most changes do not apply, and one declaration is cheaper to try than the whole case.
  Decl changed = (*this)[id];
  change(changed);
  if (changed != (*this)[id]) propose([&](Edit& edit) { edit[id] = std::move(changed); });
}

void Workshop::proposeForFamily(DeclId id, const std::function<void(Decl&)>& change) {
  if (stopped_) return;
  const std::vector<DeclId> relatives = family(id);
  if (relatives.size() > 1 && relatives.front() == id) {
    propose([&](Edit& edit) {
      for (const DeclId relative : relatives) change(edit[relative]);
    });
  }
  proposeFor(id, change);
}

}  // namespace wrtcheck::generators

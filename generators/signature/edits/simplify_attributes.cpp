#include "generators/signature/edits/passes.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

void dropAttributes(CaseShrinker& shrinker, DeclId id) {
  const auto lists = attributeLists(shrinker[id]);
  for (std::size_t list = 0; list < lists.size(); ++list) {
    for (std::size_t i = 0; i < lists[list]->size(); ++i) {
      shrinker.proposeFor(id, [&](Decl& decl) { eraseAt(*attributeLists(decl)[list], i); });
    }
  }
}

void shortenWrt(CaseShrinker& shrinker, DeclId id) {
  const auto clauses = wrtClauses(shrinker[id]);
  for (std::size_t clause = 0; clause < clauses.size(); ++clause) {
    shrinker.proposeFor(id, [&](Decl& decl) { wrtClauses(decl)[clause]->clear(); });
    for (std::size_t i = 0; clauses[clause]->size() > 1 && i < clauses[clause]->size(); ++i) {
      shrinker.proposeFor(id, [&](Decl& decl) { eraseAt(*wrtClauses(decl)[clause], i); });
    }
  }
}

void listByName(Decl& decl) {
  const Signature* signature = signatureOf(decl);
  for (const RegistrationAttribute* each : registrations(decl)) {
    if (each->kind == RegistrationAttribute::Kind::Transpose) return;
  }
  for (auto* wrt : wrtClauses(decl)) {
    for (WrtEntry& entry : *wrt) {
      const auto* index = std::get_if<WrtIndex>(&entry);
      if (index == nullptr || signature == nullptr) continue;
      if (index->index >= signature->parameters.size()) continue;
      const std::string& name = signature->parameters[index->index].name;
      if (!name.empty()) entry = WrtName{name};
    }
  }
}

void spellPlainly(Decl& decl) {
  for (auto* list : attributeLists(decl)) {
    for (Attribute& attribute : *list) {
      if (auto* differentiable = std::get_if<DifferentiableAttribute>(&attribute)) {
        differentiable->kind = Differentiability::Reverse;
        differentiable->fault.reset();
      }
    }
  }
  for (RegistrationAttribute* registration : registrations(decl)) {
    registration->original.base.reset();
    registration->original.labels.reset();
  }
}

}  // namespace

void simplifyAttributes(CaseShrinker& shrinker) {
  for (DeclId id = 0; id < shrinker.size() && !shrinker.stopped(); ++id) {
    dropAttributes(shrinker, id);
    if (!isAttributed(shrinker[id])) continue;
    shortenWrt(shrinker, id);
    shrinker.proposeFor(id, listByName);
    shrinker.proposeFor(id, spellPlainly);
  }
}

}  // namespace wrtcheck::generators

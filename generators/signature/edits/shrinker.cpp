#include "generators/signature/edits/shrinker.h"

#include <algorithm>
#include <cctype>

#include "model/syntax/printer.h"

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

EditKey hashOfText(std::string_view text) { return std::hash<std::string_view>{}(text); }

// A sum, so that the tokens that two texts share cancel out, wherever they stand.
EditKey sumOfTokens(std::string_view text) {
  EditKey sum = 0;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    while (end < text.size() && std::isalnum(static_cast<unsigned char>(text[end])) != 0) ++end;
    if (end == start) ++end;
    if (text[start] != ' ') sum += hashOfText(text.substr(start, end - start));
  }
  return sum;
}

}  // namespace

CaseShrinker::CaseShrinker(const Case& program, const std::set<EditKey>& leftOut, Visitor visit)
    : lookup_(program),
      refs_(allDeclarations(program)),
      obligations_(obligationsOf(program)),
      leftOut_(leftOut),
      visit_(std::move(visit)) {
  const std::string text = syntax::print(program);
  tokens_ = sumOfTokens(text);
  seen_.insert(hashOfText(text));
}

void CaseShrinker::run(std::string_view name, void (*pass)(CaseShrinker&)) {
  pass_ = name;
  if (!stopped_) pass(*this);
}

std::vector<DeclId> CaseShrinker::family(DeclId id) const {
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

// A shrink is known by its pass, the declaration that it starts from, and the tokens that it adds
// and removes. Shrinks that are alike in all three are numbered.
EditKey CaseShrinker::nextKey(const DeclRef& place, std::string_view text) {
  std::string description(pass_);
  for (const Decl* decl : place.path) description += ' ' + decl->name;
  const EditKey key = hashOfText(description) + sumOfTokens(text) - tokens_;
  return key + repeats_[key]++;
}

void CaseShrinker::proposeAt(const DeclRef& place, const std::function<void(CaseEdit&)>& change) {
  if (stopped_) return;
  CaseEdit edit(lookup_.program());
  change(edit);
  Case candidate = std::move(edit).finish();
  if (candidate == lookup_.program()) return;
  const std::string text = syntax::print(candidate);
  if (!seen_.insert(hashOfText(text)).second) return;
  const EditKey key = nextKey(place, text);
  if (leftOut_.contains(key)) return;
  if (std::ranges::includes(obligations_, obligationsOf(candidate)))
    stopped_ = visit_({pass_, key, std::move(candidate)});
}

void CaseShrinker::propose(const std::function<void(CaseEdit&)>& change) { proposeAt({}, change); }

void CaseShrinker::proposeFor(DeclId id, const std::function<void(Decl&)>& change) {
  if (stopped_) return;
  // Most changes do not apply, and one declaration is cheaper to try than the whole case.
  Decl changed = (*this)[id];
  change(changed);
  if (changed != (*this)[id])
    proposeAt(ref(id), [&](CaseEdit& edit) { edit[id] = std::move(changed); });
}

void CaseShrinker::proposeForFamily(DeclId id, const std::function<void(Decl&)>& change) {
  if (stopped_) return;
  const std::vector<DeclId> relatives = family(id);
  if (relatives.size() > 1 && relatives.front() == id) {
    proposeAt(ref(id), [&](CaseEdit& edit) {
      for (const DeclId relative : relatives) change(edit[relative]);
    });
  }
  proposeFor(id, change);
}

}  // namespace wrtcheck::generators

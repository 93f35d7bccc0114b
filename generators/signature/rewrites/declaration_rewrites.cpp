#include <algorithm>

#include "generators/signature/grammar/build.h"
#include "generators/signature/rewrites/rewriting.h"
#include "generators/signature/rewrites/type_scope.h"
#include "model/signature/candidates.h"
#include "model/signature/relatives.h"

// Rewrites that spell out, in one declaration, what Swift would otherwise imply.
namespace wrtcheck::generators {

using namespace ast;

namespace {

std::vector<WrtEntry> clauseFor(const WrtSet& wrt) {
  std::vector<WrtEntry> clause;
  if (wrt.self) clause.emplace_back(WrtSelf{});
  for (const std::size_t position : wrt.parameters)
    clause.emplace_back(WrtIndex{static_cast<std::uint32_t>(position)});
  return clause;
}

}  // namespace

bool nameParameter(CaseRewriting& rewriting, Decl& decl) {
  const auto* at = rewriting.place().as<AtParameter>();
  if (at == nullptr) return false;
  std::vector<Parameter>& parameters = signatureOf(decl)->parameters;
  if (!parameters[at->position].name.empty()) return false;
  std::set<std::string> taken = wordsIn(decl);
  for (const Parameter& each : parameters) taken.insert(each.name);
  for (const auto* clause : wrtClauses(decl)) {
    for (const WrtEntry& entry : *clause) {
      if (const auto* listed = std::get_if<WrtName>(&entry)) taken.insert(listed->name);
    }
  }
  std::size_t unused = 0;
  while (taken.contains(parameterName(unused))) ++unused;
  parameters[at->position].name = parameterName(unused);
  return true;
}

bool unqualifyOriginal(CaseRewriting& rewriting, Decl& decl) {
  const auto* at = rewriting.place().as<AtAttribute>();
  const auto* old = at != nullptr ? std::get_if<RegistrationAttribute>(at->attribute) : nullptr;
  if (old == nullptr || !old->original.base) return false;
  RegistrationAttribute plain = *old;
  plain.original.base.reset();
  const auto originalsOf = [&](const RegistrationAttribute& attribute) {
    return CandidateFinder(rewriting.lookup())
        .originals(rewriting.place().declaration, attribute)
        .candidates;
  };
  if (!std::ranges::equal(originalsOf(plain), originalsOf(*old))) return false;
  std::ranges::replace(decl.attributes, *at->attribute, Attribute(plain));
  return true;
}

bool spellOutSetter(CaseRewriting& /*rewriting*/, Decl& decl) {
  const Accessor* modify = findAccessor(decl, AccessorKind::Modify);
  if (modify == nullptr || findAccessor(decl, AccessorKind::Set) != nullptr) return false;
  // Only then is it plain what the setter does.
  if (modify->body != trapping()) return false;
  Accessor setter{.kind = AccessorKind::Set, .selfAccess = modify->selfAccess, .body = trapping()};
  accessorsOf(decl)->push_back(std::move(setter));
  return true;
}

bool restateAttribute(CaseRewriting& rewriting, Decl& decl) {
  const auto* at = rewriting.place().as<AtWitness>();
  const auto* wanted =
      at != nullptr ? std::get_if<DifferentiableAttribute>(at->attribute.attribute) : nullptr;
  if (wanted == nullptr || !wanted->where.empty()) return false;
  const Lookup& lookup = rewriting.lookup();
  const DeclRef& witness = rewriting.place().declaration;
  const WrtSet wrt = TypeScope(lookup, at->requirement).wrtOf(at->attribute);
  const Accessor* onAccessor = at->attribute.accessor;
  const bool ofSetter = onAccessor != nullptr && onAccessor->kind == AccessorKind::Set;
  for (const AtAttribute& each : attributesOf(witness.decl())) {
    if (TypeScope(lookup, witness, each.attribute).wrtOf(each) == wrt) return false;
  }
  if (wrt == WrtSet{} || ofSetter) return false;

  std::vector<Attribute>* list = &decl.attributes;
  if (onAccessor != nullptr && !isStored(decl) && accessorsOf(decl) != nullptr) {
    for (Accessor& each : *accessorsOf(decl)) {
      if (each.kind == onAccessor->kind) list = &each.attributes;
    }
  }
  // With a clause: the witness may have more inputs with a tangent than the requirement.
  list->emplace_back(DifferentiableAttribute{wanted->kind, clauseFor(wrt)});
  return true;
}

bool matchMutating(CaseRewriting& rewriting, Decl& decl) {
  const auto* at = rewriting.place().as<AtWitness>();
  if (at == nullptr || decl.as<FunctionDecl>() == nullptr ||
      at->requirement.decl().modifiers.selfAccess != SelfAccess::Mutating) {
    return false;
  }
  const Lookup& lookup = rewriting.lookup();
  const auto kind = lookup.nominalKind(lookup.declaredType(rewriting.place().declaration.parent()));
  if (kind == NominalKind::Class || kind == NominalKind::Actor) return false;
  decl.modifiers.selfAccess = SelfAccess::Mutating;
  return true;
}

bool mentionOuterGenerics(CaseRewriting& rewriting, Decl& decl) {
  const DeclRef& place = rewriting.place().declaration;
  auto* function = decl.as<FunctionDecl>();
  if (function == nullptr || !function->body || place.path.size() == 1 || place.owner() != nullptr)
    return false;
  const std::vector<std::string> outer = rewriting.lookup().genericParameters(place.parent());
  if (outer.empty() || wordsIn(decl).contains(outer.front())) return false;
  auto& statements = function->body->statements;
  if (statements.size() == 1 && !function->signature.result.isVoid()) {
    const auto* value = std::get_if<Expression>(&statements.front().node);
    if (value != nullptr && function->body != trapping()) function->body = returning(*value);
  }
  const Expression mention{Verbatim{"_ = " + outer.front() + ".self"}};
  statements.insert(statements.begin(), Statement{mention});
  return true;
}

}  // namespace wrtcheck::generators

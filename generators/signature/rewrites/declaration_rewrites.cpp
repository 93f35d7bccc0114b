#include <algorithm>

#include "generators/signature/grammar/build.h"
#include "generators/signature/rewrites/rewriting.h"
#include "generators/signature/rewrites/type_scope.h"
#include "model/signature/candidates.h"
#include "model/signature/relatives.h"
#include "model/syntax/printer.h"

// Rewrites of one declaration, which keep its type.
namespace wrtcheck::generators {

using namespace ast;

namespace {

// `{ base.method(x: $0, &$1) }`. None if a call cannot simply hand the arguments on.
std::optional<Expression> closureCalling(const std::string& base, const Decl& method) {
  const Signature* signature = signatureOf(method);
  if (signature == nullptr || signature->parameters.empty()) return std::nullopt;
  std::string text = signature->effects.throwing != Throwing::No ? "{ try " : "{ ";
  if (signature->effects.async) text += "await ";
  text += base + '.' + syntax::printName(method.name);
  for (std::size_t i = 0; i < signature->parameters.size(); ++i) {
    const Parameter& each = signature->parameters[i];
    if (each.type.variadic || each.type.autoclosure || each.type.compileTimeConstant ||
        each.type.sending || each.type.type.as<FunctionType>() != nullptr) {
      return std::nullopt;
    }
    text += i == 0 ? "(" : ", ";
    if (!each.label.empty()) text += syntax::printName(each.label) + ": ";
    text += (each.type.ownership == Ownership::Inout ? "&$" : "$") + std::to_string(i);
  }
  return Expression{ClosureExpression{{text + ") }"}}};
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

bool spellOutSetter(CaseRewriting& rewriting, Decl& decl) {
  const Accessor* modify = findAccessor(decl, AccessorKind::Modify);
  if (modify == nullptr || findAccessor(decl, AccessorKind::Set) != nullptr) return false;
  // Only then is it plain what the setter does. It traps in `stub()`, since a body that never
  // returns cannot be differentiated.
  if (modify->body != trapping() || rewriting.lookup().globals(stubName).empty()) return false;
  Accessor setter{
      .kind = AccessorKind::Set, .selfAccess = modify->selfAccess, .body = returning(stubCall())};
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
  list->emplace_back(DifferentiableAttribute{wanted->kind, clauseFor(wrt, decl)});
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

// The code of such a witness does not depend on where it stands.
bool witnessInProtocolExtension(CaseRewriting& rewriting, Decl& decl) {
  const auto* at = rewriting.place().as<AtWitness>();
  if (at == nullptr || isStored(decl) || !hasOnlyPlaceholders(decl)) return false;
  const Lookup& lookup = rewriting.lookup();
  const Type protocol = lookup.declaredType(at->requirement.parent());
  if (lookup.declaredType(rewriting.place().declaration.parent()) == protocol) return false;
  Decl moved = at->requirement.decl();
  moved.modifiers.access = at->requirement.owner()->modifiers.access;
  if (auto* function = moved.as<FunctionDecl>()) {
    function->body = *bodyOf(decl);
  } else if (auto* accessors = accessorsOf(moved)) {
    for (Accessor& each : *accessors) {
      const Accessor* own = findAccessor(decl, each.kind);
      if (own == nullptr) return false;
      each.body = own->body;
    }
  } else {
    return false;
  }
  rewriting.replaceAtEnd(extensionDecl(protocol, {std::move(moved)}));
  return true;
}

bool inlineGenericCall(CaseRewriting& rewriting, Decl& decl) {
  const std::vector<DeclRef> callees = rewriting.lookup().globals(stubName);
  if (callees.size() != 1 || callees.front().decl().node != stubDecl().node) return false;
  for (Body* body : bodies(decl)) {
    if (*body == returning(stubCall())) *body = trapping();
  }
  // `fatalError()` is no initial value.
  auto* constant = decl.as<VariableDecl>();
  if (constant != nullptr && constant->constant && constant->initializer == stubCall() &&
      rewriting.place().declaration.owner() == nullptr) {
    *constant = {.type = constant->type,
                 .accessors = {{.kind = AccessorKind::Get, .body = trapping()}}};
  }
  return true;
}

bool wrapMethodInClosure(CaseRewriting& rewriting, Decl& decl) {
  const auto* at = rewriting.place().as<ConversionSite>();
  if (at == nullptr || at->source != ConversionSite::Source::FunctionReference) return false;
  const std::vector<DeclRef>& all = rewriting.declarations();
  for (Expression* expression : expressions(decl)) {
    const auto* member = std::get_if<MemberExpression>(&expression->node);
    const auto* base = member != nullptr ? std::get_if<NameExpression>(&member->base) : nullptr;
    if (base == nullptr) continue;
    const auto isMethod = [&](const DeclRef& each) { return each.decl().name == member->name; };
    if (std::ranges::count_if(all, isMethod) != 1) continue;
    if (auto closure = closureCalling(base->name, std::ranges::find_if(all, isMethod)->decl()))
      *expression = std::move(*closure);
  }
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

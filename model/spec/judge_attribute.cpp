#include <algorithm>
#include <utility>

#include "model/spec/differentiation.h"
#include "model/spec/judge.h"

namespace wrtcheck::spec {
namespace {

using ast::AccessorKind;

// Source: resolveDifferentiableAccessors. A class's setter is left out, since it has no result.
bool coversSetter(const Court& court, const ast::DeclRef& storage) {
  const Declaration::Owner owner = ownerOf(court.subject.lookup, storage);
  return isSettable(storage.decl()) && owner != Declaration::Owner::Class &&
         owner != Declaration::Owner::FinalClass;
}

std::vector<Callable> coveredBy(const Court& court, const ast::Site& site,
                                const ast::AttributeSite& node) {
  const ast::Lookup& lookup = court.subject.lookup;
  if (node.accessor != nullptr) return {callableOf(lookup, site.place, node.accessor->kind)};
  if (accessorsOf(site.place.decl()) == nullptr) return {callableOf(lookup, site.place)};
  std::vector<Callable> covered{callableOf(lookup, site.place, AccessorKind::Get)};
  if (coversSetter(court, site.place))
    covered.push_back(callableOf(lookup, site.place, AccessorKind::Set));
  return covered;
}

std::vector<Sibling> earlierSiblings(const Court& court, const Callable& callable,
                                     const ast::DifferentiableAttribute* attribute) {
  std::vector<Sibling> siblings;
  for (const ast::DifferentiableAttribute* other : attributesOn(court, callable)) {
    if (other == attribute) break;
    const Application application = apply(court, callable, *other);
    siblings.push_back({!anyFails(court.theory.logic, application.checks), application.wrt});
  }
  return siblings;
}

ast::Illegal refuse(const Court& court, const Application& application,
                    std::vector<ast::Violation> violations) {
  ast::Illegal illegal{std::move(violations)};
  if (court.theory.language.dialect != ast::Dialect::Proposal2023) return illegal;
  std::vector<ast::Slot> offered = slotsOf(
      court.values,
      suggestedSet(court.theory, application.signature, application.clause, application.checks));
  if (!offered.empty()) illegal.suggestion = {std::move(offered)};
  return illegal;
}

}  // namespace

void requireConsistent(const Court& court, Term consistent) {
  if (!court.values.holds(consistent))
    throw Unresolved("its generic requirements contradict each other");
}

std::vector<const ast::DifferentiableAttribute*> attributesOn(const Court& court,
                                                              const Callable& callable) {
  const ast::Decl& decl = callable.ref.decl();
  std::vector<const ast::DifferentiableAttribute*> found;
  if (!callable.accessor || callable.accessor == AccessorKind::Get ||
      (callable.accessor == AccessorKind::Set && coversSetter(court, callable.ref))) {
    found = differentiableAttributes(decl.attributes);
  }
  if (const ast::Accessor* accessor =
          callable.accessor ? findAccessor(decl, *callable.accessor) : nullptr) {
    for (const ast::DifferentiableAttribute* own : differentiableAttributes(accessor->attributes))
      found.push_back(own);
  }
  return found;
}

Application apply(const Court& court, const Callable& callable,
                  const ast::DifferentiableAttribute& attribute) {
  TypeEncoder types(court.theory, court.subject.lookup, callable.ref, TypeEncoder::View::Attribute,
                    attribute.where);
  Declaration declaration =
      encodeDeclaration(types, callable, signatureInvalid(court, callable.ref));
  // Being global counts against a variable, but not against its accessors.
  const auto onStorage = differentiableAttributes(callable.ref.decl().attributes);
  if (callable.ref.owner() == nullptr &&
      std::find(onStorage.begin(), onStorage.end(), &attribute) == onStorage.end())
    declaration.owner = court.theory.logic.constant(Declaration::Owner::None);
  const Attribute encoded = encodeAttribute(types, callable.ref, attribute);
  const Terms wrt = wrtSet(court.theory, declaration.signature, encoded.wrt);
  // A clause where none is allowed is refused before it is read.
  const Term read = declaration.generic && !refusesWhere(court.theory, declaration);
  return {&attribute,
          declaration.signature,
          encoded.wrt,
          wrt,
          attributeChecks(court.theory, declaration, encoded, wrt),
          implies(read, types.consistent())};
}

ast::Outcome judge(const Court& court, const ast::Site& site, const ast::AttributeSite& node) {
  ast::Legal legal;
  for (const Callable& callable : coveredBy(court, site, node)) {
    Application application = apply(court, callable, *node.attribute);
    requireConsistent(court, application.consistent);
    application.checks.push_back(duplicateCheck(court.theory, application.wrt,
                                                earlierSiblings(court, callable, node.attribute)));
    if (auto violations = firstViolation(court.theory.logic, court.values, application.checks);
        !violations.empty()) {
      return refuse(court, application, std::move(violations));
    }
    legal.functions.push_back(
        evaluate(court.theory, court.values, application.signature, application.wrt));
    legal.functions.back().accessor = callable.accessor;
  }
  return legal;
}

}  // namespace wrtcheck::spec

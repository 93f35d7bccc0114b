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

bool isOnStorage(const Callable& callable, const ast::DifferentiableAttribute* attribute) {
  const auto written = differentiableAttributes(callable.ref.decl().attributes);
  return std::find(written.begin(), written.end(), attribute) != written.end();
}

std::vector<Sibling> earlierSiblings(const Court& court, const Callable& callable,
                                     const ast::DifferentiableAttribute* attribute) {
  std::vector<Sibling> siblings;
  for (const ast::DifferentiableAttribute* other : attributesOn(court, callable)) {
    if (other == attribute) break;
    Application application = apply(court, callable, *other);
    // An attribute that fails on the getter never gets to the setter.
    if (callable.accessor == AccessorKind::Set && isOnStorage(callable, other)) {
      const Callable getter = callableOf(court.subject.lookup, callable.ref, AccessorKind::Get);
      Application first = apply(court, getter, *other);
      append(application.checks, first.checks);
      append(application.checks,
             duplicateChecks(court.theory, first.wrt, earlierSiblings(court, getter, other)));
    }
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
  const auto add = [&](const std::vector<ast::Attribute>& written) {
    const auto attributes = differentiableAttributes(written);
    found.insert(found.end(), attributes.rbegin(), attributes.rend());
  };
  if (!callable.accessor || callable.accessor == AccessorKind::Get ||
      (callable.accessor == AccessorKind::Set && coversSetter(court, callable.ref))) {
    add(decl.attributes);
  }
  if (const ast::Accessor* accessor =
          callable.accessor ? findAccessor(decl, *callable.accessor) : nullptr) {
    add(accessor->attributes);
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
  if (callable.ref.owner() == nullptr && !isOnStorage(callable, &attribute))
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
    append(application.checks, duplicateChecks(court.theory, application.wrt,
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

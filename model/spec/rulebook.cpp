#include "model/spec/rulebook.h"

#include <utility>

#include "model/spec/declaration_rules.h"
#include "model/spec/function_type_rules.h"

namespace wrtcheck::spec {
namespace {

Ruling rulingOf(const Rulebook& book, const Signature& signature, Terms wrt, Checks checks) {
  const Term legal = !anyFails(book.theory.logic, checks);
  return {signature, std::move(wrt), std::move(checks), legal};
}

}  // namespace

Ruling Rulebook::judge(const Declaration& declaration, const Attribute& attribute) const {
  const Terms wrt = wrtSet(theory, declaration.signature, attribute.wrt);
  return rulingOf(*this, declaration.signature, wrt,
                  attributeChecks(theory, declaration, attribute, wrt));
}

Ruling Rulebook::judge(const FunctionType& type) const {
  return rulingOf(*this, type.signature, wrtSet(theory, type), functionTypeChecks(theory, type));
}

Ruling Rulebook::judge(const DeclarationSpace& space) const {
  Ruling ruling = judge(space.declaration(), space.attribute());
  append(ruling.checks,
         duplicateChecks(theory, ruling.wrt, {{space.repeated() && ruling.legal, ruling.wrt}}));
  return rulingOf(*this, ruling.signature, ruling.wrt, ruling.checks);
}

}  // namespace wrtcheck::spec

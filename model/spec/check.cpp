#include "model/spec/check.h"

namespace wrtcheck::spec {

void append(Checks& checks, const Checks& more) {
  checks.insert(checks.end(), more.begin(), more.end());
}

Checks inForce(const Theory& theory, Checks checks) {
  std::erase_if(checks,
                [&](const Check& each) { return each.violation.rule == theory.language.omitted; });
  return checks;
}

Term anyFails(const Logic& logic, const Checks& checks) {
  Terms each;
  for (const Check& check : checks) each.push_back(check.fails);
  return logic.any(each);
}

Term breaks(const Logic& logic, const Checks& checks, ast::Rule rule) {
  Terms each;
  for (const Check& check : checks) {
    if (check.violation.rule == rule) each.push_back(check.fails);
  }
  return logic.any(each);
}

Term firstFailure(const Logic& logic, const Checks& checks) {
  Term first = logic.number(-1);
  for (auto i = std::ssize(checks) - 1; i >= 0; --i)
    first = ite(checks[i].fails, logic.number(i), first);
  return first;
}

Term firstBrokenRule(const Logic& logic, const Checks& checks) {
  Term first = logic.number(-1);
  for (auto check = checks.rbegin(); check != checks.rend(); ++check)
    first = ite(check->fails, logic.constant(check->violation.rule), first);
  return first;
}

Checks onlyFirst(const Logic& logic, Checks checks) {
  Term earlier = logic.truth(false);
  Term beforeCompanion = earlier;
  for (Check& check : checks) {
    if (!check.accompanies) beforeCompanion = earlier;
    earlier = earlier || check.fails;
    check.fails = check.fails && !beforeCompanion;
  }
  return checks;
}

std::vector<ast::Violation> firstViolation(const Logic& logic, const Valuation& values,
                                           const Checks& checks) {
  const int first = values.value(firstFailure(logic, checks));
  if (first < 0) return {};
  std::vector<ast::Violation> found{checks[first].violation};
  for (auto next = checks.begin() + first + 1; next != checks.end() && next->accompanies; ++next) {
    if (values.holds(next->fails)) found.push_back(next->violation);
  }
  return found;
}

std::vector<ast::Violation> allViolations(const Valuation& values, const Checks& checks) {
  std::vector<ast::Violation> found;
  for (const Check& check : checks) {
    if (values.holds(check.fails)) found.push_back(check.violation);
  }
  return found;
}

}  // namespace wrtcheck::spec

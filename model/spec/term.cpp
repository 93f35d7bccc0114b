#include "model/spec/term.h"

#include <z3.h>

#include <array>
#include <stdexcept>

namespace wrtcheck::spec {
namespace {

using Variadic = Z3_ast (*)(Z3_context, unsigned, const Z3_ast*);

Term binary(Variadic make, Term left, Term right) {
  const std::array operands{left.node(), right.node()};
  return {left.context(), make(left.context(), 2, operands.data())};
}

Term fold(Variadic make, const Terms& terms, Term unit) {
  if (terms.size() <= 1) return terms.empty() ? unit : terms.front();
  const std::vector<Z3_ast> operands = nodesOf(terms);
  return {unit.context(),
          make(unit.context(), static_cast<unsigned>(operands.size()), operands.data())};
}

void throwZ3Error(Z3_context context, Z3_error_code code) {
  throw std::logic_error(std::string("Z3: ") + Z3_get_error_msg(context, code));
}

// Without reference counts, which would cost two more calls for each term.
Z3_context makeContext() {
  Z3_config config = Z3_mk_config();
  Z3_context context = Z3_mk_context(config);
  Z3_del_config(config);
  Z3_set_error_handler(context, throwZ3Error);
  return context;
}

Term variable(Z3_context context, const std::string& name, Z3_sort sort) {
  return {context, Z3_mk_const(context, Z3_mk_string_symbol(context, name.c_str()), sort)};
}

}  // namespace

std::vector<Z3_ast> nodesOf(const Terms& terms) {
  std::vector<Z3_ast> nodes;
  nodes.reserve(terms.size());
  for (const Term& term : terms) nodes.push_back(term.node());
  return nodes;
}

Term Term::number(int value) const {
  return {context_, Z3_mk_int(context_, value, Z3_get_sort(context_, node_))};
}

Term Term::isOneOf(std::initializer_list<int> values) const {
  if (values.size() == 1) return *this == *values.begin();
  Terms options;
  options.reserve(values.size());
  for (const int value : values) options.push_back(*this == value);
  return fold(Z3_mk_or, options, *this);
}

Term operator!(Term operand) {
  return {operand.context(), Z3_mk_not(operand.context(), operand.node())};
}
Term operator&&(Term left, Term right) { return binary(Z3_mk_and, left, right); }
Term operator||(Term left, Term right) { return binary(Z3_mk_or, left, right); }
Term operator==(Term left, Term right) {
  return {left.context(), Z3_mk_eq(left.context(), left.node(), right.node())};
}
Term operator!=(Term left, Term right) { return !(left == right); }
Term operator<=(Term left, Term right) {
  return {left.context(), Z3_mk_le(left.context(), left.node(), right.node())};
}
Term operator<(Term left, Term right) { return !(right <= left); }
Term operator+(Term left, Term right) { return binary(Z3_mk_add, left, right); }
Term operator-(Term left, Term right) { return binary(Z3_mk_sub, left, right); }
Term operator==(Term left, int right) { return left == left.number(right); }
Term operator!=(Term left, int right) { return !(left == right); }
Term operator<=(Term left, int right) { return left <= left.number(right); }
Term operator>(Term left, int right) { return !(left <= right); }
Term implies(Term premise, Term conclusion) { return !premise || conclusion; }

Term ite(Term condition, Term then, Term otherwise) {
  return {condition.context(),
          Z3_mk_ite(condition.context(), condition.node(), then.node(), otherwise.node())};
}

Logic::Logic() : context_(makeContext()), integerSort_(Z3_mk_int_sort(context_)) {
  const auto name = [&](const char* text) { return Z3_mk_string_symbol(context_, text); };
  const std::array valueField{name("value")};
  const std::array pairFields{name("left"), name("right")};
  const std::array<Z3_sort, 2> recursive{};
  std::array<unsigned, 2> thisSort{};
  std::array constructors{Z3_mk_constructor(context_, name("nothing"), name("is-nothing"), 0,
                                            nullptr, nullptr, nullptr),
                          Z3_mk_constructor(context_, name("leaf"), name("is-leaf"), 1,
                                            valueField.data(), &integerSort_, thisSort.data()),
                          Z3_mk_constructor(context_, name("pair"), name("is-pair"), 2,
                                            pairFields.data(), recursive.data(), thisSort.data())};
  treeSort_ = Z3_mk_datatype(context_, name("Tree"), constructors.size(), constructors.data());
  for (Z3_constructor constructor : constructors) Z3_del_constructor(context_, constructor);
  nil_ = Z3_get_datatype_sort_constructor(context_, treeSort_, 0);
  leaf_ = Z3_get_datatype_sort_constructor(context_, treeSort_, 1);
  pair_ = Z3_get_datatype_sort_constructor(context_, treeSort_, 2);
}

Logic::~Logic() { Z3_del_context(context_); }

Term Logic::truth(bool value) const {
  return {context_, value ? Z3_mk_true(context_) : Z3_mk_false(context_)};
}

Term Logic::number(std::ptrdiff_t value) const {
  return {context_, Z3_mk_int64(context_, value, integerSort_)};
}

Term Logic::symbol(std::string_view text) {
  auto found = symbols_.find(text);
  if (found == symbols_.end())
    found = symbols_.emplace(text, static_cast<int>(symbols_.size())).first;
  return number(found->second);
}

Term Logic::boolean(const std::string& name) const {
  return variable(context_, name, Z3_mk_bool_sort(context_));
}
Term Logic::integer(const std::string& name) const {
  return variable(context_, name, integerSort_);
}
Term Logic::tree(const std::string& name) const { return variable(context_, name, treeSort_); }

Term Logic::all(const Terms& terms) const { return fold(Z3_mk_and, terms, truth(true)); }
Term Logic::any(const Terms& terms) const { return fold(Z3_mk_or, terms, truth(false)); }
Term Logic::sum(const Terms& terms) const { return fold(Z3_mk_add, terms, number(0)); }

Term Logic::count(const Terms& conditions) const {
  const Term one = number(1);
  const Term zero = number(0);
  Terms each;
  each.reserve(conditions.size());
  for (const Term& condition : conditions) each.push_back(ite(condition, one, zero));
  return sum(each);
}

Term Logic::atMost(const Terms& conditions, int limit) const {
  if (conditions.empty()) return truth(true);
  const std::vector<Z3_ast> operands = nodesOf(conditions);
  return {context_, Z3_mk_atmost(context_, static_cast<unsigned>(operands.size()), operands.data(),
                                 static_cast<unsigned>(limit))};
}

Term Logic::nil() const { return {context_, Z3_mk_app(context_, nil_, 0, nullptr)}; }

Term Logic::leaf(Term value) const {
  const std::array operands{value.node()};
  return {context_, Z3_mk_app(context_, leaf_, 1, operands.data())};
}

Term Logic::pair(Term left, Term right) const {
  const std::array operands{left.node(), right.node()};
  return {context_, Z3_mk_app(context_, pair_, 2, operands.data())};
}

}  // namespace wrtcheck::spec

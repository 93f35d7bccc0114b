#include "model/spec/solver.h"

#include <z3.h>

#include <algorithm>
#include <set>
#include <utility>

namespace wrtcheck::spec {
namespace {

// The names of the variables in `term`, each up to its `#`.
std::string unknownsIn(Term term) {
  Z3_context context = term.context();
  std::set<std::string> names;
  std::set<Z3_ast> seen;
  std::vector<Z3_ast> pending{term.node()};
  while (!pending.empty()) {
    Z3_ast node = pending.back();
    pending.pop_back();
    if (!seen.insert(node).second || !Z3_is_app(context, node)) continue;
    Z3_app app = Z3_to_app(context, node);
    Z3_func_decl decl = Z3_get_app_decl(context, app);
    if (Z3_get_decl_kind(context, decl) == Z3_OP_UNINTERPRETED) {
      const std::string name = Z3_get_symbol_string(context, Z3_get_decl_name(context, decl));
      names.insert(name.substr(0, name.rfind('#')));
    }
    for (unsigned i = 0; i < Z3_get_app_num_args(context, app); ++i)
      pending.push_back(Z3_get_app_arg(context, app, i));
  }
  std::string text = "it depends on ";
  for (const std::string& name : names) text += (name == *names.begin() ? "" : "; and on ") + name;
  return text;
}

}  // namespace

Valuation::Valuation(const Logic& logic)
    : Valuation(logic.context(), Z3_mk_model(logic.context()), false) {}

Valuation::Valuation(Z3_context context, Z3_model model, bool complete)
    : context_(context), model_(model), complete_(complete) {
  Z3_model_inc_ref(context_, model_);
}

Valuation::Valuation(Valuation&& other) noexcept
    : context_(other.context_),
      model_(std::exchange(other.model_, nullptr)),
      complete_(other.complete_) {}

Valuation& Valuation::operator=(Valuation&& other) noexcept {
  std::swap(context_, other.context_);
  std::swap(model_, other.model_);
  std::swap(complete_, other.complete_);
  return *this;
}

Valuation::~Valuation() {
  if (model_ != nullptr) Z3_model_dec_ref(context_, model_);
}

Term Valuation::reduce(Term term) const {
  Z3_ast result = nullptr;
  if (!Z3_model_eval(context_, model_, term.node(), complete_, &result))
    throw SolverGaveUp("Z3 could not evaluate a term");
  return {context_, result};
}

bool Valuation::holds(Term condition) const {
  const Term result = reduce(condition);
  const Z3_lbool truth = Z3_get_bool_value(context_, result.node());
  if (truth == Z3_L_UNDEF) throw Unresolved(unknownsIn(result));
  return truth == Z3_L_TRUE;
}

bool Valuation::mayHold(Term condition) const {
  return Z3_get_bool_value(context_, reduce(condition).node()) != Z3_L_FALSE;
}

int Valuation::value(Term number) const {
  const Term result = reduce(number);
  int value = 0;
  if (!Z3_is_numeral_ast(context_, result.node()) ||
      !Z3_get_numeral_int(context_, result.node(), &value)) {
    throw Unresolved(unknownsIn(result));
  }
  return value;
}

Solver::Solver(const Logic& logic) : logic_(logic), solver_(Z3_mk_simple_solver(logic.context())) {
  Z3_context context = logic.context();
  Z3_solver_inc_ref(context, solver_);
  // A limit on work, not on time, so that a busy machine gets the same answers.
  constexpr unsigned workLimit = 200'000'000;
  Z3_params params = Z3_mk_params(context);
  Z3_params_inc_ref(context, params);
  Z3_params_set_uint(context, params, Z3_mk_string_symbol(context, "rlimit"), workLimit);
  // Z3 would otherwise take SIGINT for itself while it solves.
  Z3_params_set_bool(context, params, Z3_mk_string_symbol(context, "ctrl_c"), false);
  Z3_solver_set_params(context, solver_, params);
  Z3_params_dec_ref(context, params);
}

Solver::~Solver() { Z3_solver_dec_ref(logic_.context(), solver_); }

void Solver::add(Term fact) {
  facts_.push_back(fact);
  Z3_solver_assert(logic_.context(), solver_, fact.node());
}

Term Solver::literalFor(Term assumption) {
  if (const auto known = literals_.find(assumption.node()); known != literals_.end())
    return known->second;
  Z3_context context = logic_.context();
  const Term literal(context, Z3_mk_fresh_const(context, "assume", Z3_mk_bool_sort(context)));
  Z3_solver_assert(context, solver_, implies(literal, assumption).node());
  literals_.emplace(assumption.node(), literal);
  return literal;
}

std::optional<Valuation> Solver::solve(const Terms& assumptions) {
  Z3_context context = logic_.context();
  std::vector<Z3_ast> nodes;
  nodes.reserve(assumptions.size());
  for (const Term& assumption : assumptions) nodes.push_back(literalFor(assumption).node());
  const Z3_lbool answer = Z3_solver_check_assumptions(
      context, solver_, static_cast<unsigned>(nodes.size()), nodes.data());
  if (answer == Z3_L_UNDEF)
    throw SolverGaveUp(std::string("Z3 gave up: ") +
                       Z3_solver_get_reason_unknown(context, solver_));
  if (answer == Z3_L_FALSE) return std::nullopt;
  return Valuation(context, Z3_solver_get_model(context, solver_), true);
}

std::optional<Valuation> Solver::minimize(const Terms& penalties, Terms assumptions) {
  std::optional<Valuation> best = solve(assumptions);
  if (!best) return best;
  // Upwards, because tight bounds are the quick ones to refute and the least count is small.
  const int known = best->value(logic_.count(penalties));
  for (int bound = 0; bound < known; ++bound) {
    assumptions.push_back(logic_.atMost(penalties, bound));
    if (auto cheaper = solve(assumptions)) return cheaper;
    assumptions.pop_back();
  }
  return best;
}

std::optional<Valuation> Solver::solveWishing(const Terms& assumptions, Terms wishes) {
  Z3_context context = logic_.context();
  for (;;) {
    Terms all = assumptions;
    all.insert(all.end(), wishes.begin(), wishes.end());
    if (auto solution = solve(all)) return solution;
    Z3_ast_vector core = Z3_solver_get_unsat_core(context, solver_);
    Z3_ast_vector_inc_ref(context, core);
    std::set<Z3_ast> conflicting;
    for (unsigned i = 0; i < Z3_ast_vector_size(context, core); ++i)
      conflicting.insert(Z3_ast_vector_get(context, core, i));
    Z3_ast_vector_dec_ref(context, core);
    const auto last = std::find_if(wishes.rbegin(), wishes.rend(), [&](Term wish) {
      return conflicting.contains(literalFor(wish).node());
    });
    if (last == wishes.rend()) return std::nullopt;
    wishes.erase(std::next(last).base());
  }
}

std::string Solver::script(const Terms& assumptions) const {
  const std::vector<Z3_ast> facts = nodesOf(facts_);
  return Z3_benchmark_to_smtlib_string(logic_.context(), "", "", "unknown", "",
                                       static_cast<unsigned>(facts.size()), facts.data(),
                                       logic_.all(assumptions).node());
}

}  // namespace wrtcheck::spec

#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>

#include "model/spec/term.h"

struct _Z3_model;
struct _Z3_solver;

namespace wrtcheck::spec {

// An answer that depends on something unknown, which the message names.
class Unresolved : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Values that Z3 gives to terms.
class Valuation {
 public:
  // Fixes no variable. A variable stands for something that cannot be seen, and is named for it:
  // asking for a value that depends on one throws Unresolved.
  explicit Valuation(const Logic& logic);
  Valuation(Valuation&& other) noexcept;
  Valuation& operator=(Valuation&& other) noexcept;
  ~Valuation();

  [[nodiscard]] bool holds(Term condition) const;
  // Whether it is true, or depends on a variable.
  [[nodiscard]] bool mayHold(Term condition) const;
  [[nodiscard]] int value(Term number) const;
  // `term` as far as it can be evaluated.
  [[nodiscard]] Term reduce(Term term) const;

 private:
  friend class Solver;
  Valuation(_Z3_context* context, _Z3_model* model, bool complete);

  _Z3_context* context_;
  _Z3_model* model_;
  bool complete_;
};

// Z3 gave up on a query. That is neither a proof nor a counterexample.
class SolverGaveUp : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Solver {
 public:
  explicit Solver(const Logic& logic);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  void add(Term fact);
  // None if the facts and the assumptions contradict each other. Throws SolverGaveUp.
  [[nodiscard]] std::optional<Valuation> solve(const Terms& assumptions);
  // A solution in which as few of `penalties` hold as can be.
  [[nodiscard]] std::optional<Valuation> minimize(const Terms& penalties, Terms assumptions);
  // A solution that grants many of the wishes. Of those that conflict, the last is given up.
  [[nodiscard]] std::optional<Valuation> solveWishing(const Terms& assumptions, Terms wishes);
  // The query as an SMT-LIB script.
  [[nodiscard]] std::string script(const Terms& assumptions) const;

 private:
  // A variable that stands for `assumption`. Z3 would make one too, but anew for every query.
  [[nodiscard]] Term literalFor(Term assumption);

  const Logic& logic_;
  _Z3_solver* solver_;
  Terms facts_;
  std::map<_Z3_ast*, Term> literals_;
};

}  // namespace wrtcheck::spec

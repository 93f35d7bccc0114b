#include "model/spec/proof.h"

#include <algorithm>
#include <utility>

#include "model/spec/catalogue.h"
#include "model/spec/differentiation.h"
#include "model/spec/theorems.h"
#include "model/syntax/parser.h"

namespace wrtcheck::spec {
namespace {

using TheoremOutcome = decltype(TheoremResult::outcome);

// The programs of one space, with a solver that knows them.
template <class Domain>
struct Universe {
  Universe(const Rulebook& book, Bounds bounds, Space::Types types)
      : space(book.theory, bounds, types), solver(book.theory.logic) {
    solver.add(space.valid());
  }

  [[nodiscard]] std::optional<ast::Case> smallest(Term wanted) {
    const std::optional<Valuation> solution = solver.minimize(space.departures(), {wanted});
    return solution ? std::optional(space.program(*solution)) : std::nullopt;
  }

  Domain space;
  Solver solver;
};

Bounds boundsOf(const ProofOptions& options) {
  return {options.parameters, options.resultElements};
}

// `findCounterexample` looks for one that can be printed, once it is known that there is one.
template <class Find>
void settle(TheoremResult& result, Solver& solver, const Claim& claim, const ProofOptions& options,
            Find findCounterexample) {
  if (options.scripts) result.script = solver.script({claim.premise, !claim.conclusion});
  try {
    if (!solver.solve({claim.premise})) {
      result.outcome = Unsettled{"no program meets its premises"};
    } else if (!solver.solve({claim.premise, !claim.conclusion})) {
      result.outcome = Proved{};
    } else {
      result.outcome = findCounterexample();
    }
  } catch (const SolverGaveUp& failure) {
    result.outcome = Unsettled{failure.what()};
  }
}

template <class Domain>
void proveAll(const Rulebook& book, const std::vector<Theorem<Domain>>& theorems,
              const ProofOptions& options, std::vector<TheoremResult>& results) {
  for (const Theorem<Domain>& theorem : theorems) {
    Universe<Domain> all(book, boundsOf(options), Space::Types::Any);
    const auto& falseIn = theorem.falseIn;
    TheoremResult result{
        std::string(theorem.name), std::string(theorem.statement),
        std::find(falseIn.begin(), falseIn.end(), options.dialect) != falseIn.end(), Proved{}};
    settle(result, all.solver, theorem.claim(book, all.space), options, [&]() -> TheoremOutcome {
      for (const Bounds bounds : {Bounds{}, boundsOf(options)}) {
        Universe<Domain> printable(book, bounds, Space::Types::Palette);
        const Claim claim = theorem.claim(book, printable.space);
        if (auto program = printable.smallest(claim.premise && !claim.conclusion))
          return Refuted{std::move(program)};
      }
      return Unsettled{"it fails for some facts about types, but no type at hand has them"};
    });
    results.push_back(std::move(result));
  }
}

// Rules outside the spaces, such as those of `@derivative`, are shown by their example.
std::optional<ast::Case> exampleBreaking(ast::Rule rule, const ProofOptions& options) {
  ast::Case program = syntax::parse(exampleSource(rule));
  const ast::Verdict verdict =
      Model().judge(ast::Subject(program), {options.dialect, {}, options.omitted});
  const bool first = std::any_of(
      verdict.outcomes.begin(), verdict.outcomes.end(), [&](const ast::Outcome& outcome) {
        const auto* illegal = std::get_if<ast::Illegal>(&outcome);
        return illegal != nullptr && illegal->violations.front().rule == rule;
      });
  return first ? std::optional(std::move(program)) : std::nullopt;
}

template <class Domain>
Term hasRole(const Rulebook& book, const Domain& space, InoutRole role) {
  const Logic& logic = book.theory.logic;
  const Ruling ruling = book.judge(space);
  const Terms isResult = resultInputs(book.theory, ruling.signature, ruling.wrt);
  const Term asParameter =
      logic.truth(role == InoutRole::ParameterAndResult || role == InoutRole::ParameterOnly);
  const Term asResult =
      logic.truth(role == InoutRole::ParameterAndResult || role == InoutRole::ResultOnly);
  Terms ways;
  for (const Parameter& parameter : ruling.signature.parameters) {
    const std::size_t i = ways.size() + 1;
    ways.push_back(parameter.present && parameter.inout && parameter.type.conforms &&
                   ruling.wrt[i] == asParameter && isResult[i] == asResult);
  }
  return ruling.legal && logic.any(ways);
}

template <class Domain>
void findRoles(const Rulebook& book, const ProofOptions& options, std::vector<RoleExamples>& roles,
               std::optional<ast::Case> RoleExamples::*column) {
  Universe<Domain> all(book, boundsOf(options), Space::Types::Any);
  Universe<Domain> printable(book, {}, Space::Types::Palette);
  for (RoleExamples& row : roles) {
    if (!all.solver.solve({hasRole(book, all.space, row.role)})) continue;
    row.*column = printable.smallest(hasRole(book, printable.space, row.role));
    if (!(row.*column))
      throw SolverGaveUp("a role of `inout` is possible, but not with the types at hand");
  }
}

}  // namespace

std::vector<TheoremResult> proveTheorems(const ProofOptions& options) {
  Logic logic;
  const Rulebook book{{logic, {options.dialect, {}, options.omitted}}};
  std::vector<TheoremResult> results{
      {"type-invariant",
       "A type names a tangent exactly when it conforms, and only a tuple is other than one value.",
       false, Proved{}}};
  Solver solver(logic);
  settle(results.back(), solver, typeInvariantStep(book.theory, options.parameters), options,
         [] { return Refuted{}; });
  proveAll(book, declarationTheorems(), options, results);
  proveAll(book, functionTypeTheorems(), options, results);
  return results;
}

std::vector<TheoremResult> proveRulesReachable(const ProofOptions& options) {
  Logic logic;
  const Rulebook book{{logic, {options.dialect, {}, options.omitted}}};
  Universe<DeclarationSpace> declarations(book, {}, Space::Types::Palette);
  Universe<FunctionTypeSpace> types(book, {}, Space::Types::Palette);
  const Term firstOfDeclaration = firstBrokenRule(logic, book.judge(declarations.space).checks);
  const Term firstOfType = firstBrokenRule(logic, book.judge(types.space).checks);
  std::vector<TheoremResult> results;
  for (const ast::Rule rule : ast::allRules()) {
    if (info(rule).dialect != ast::Dialect::Shipped && info(rule).dialect != options.dialect)
      continue;
    TheoremResult result{"first-to-fail-" + std::string(name(rule)),
                         "Some program has `" + std::string(name(rule)) + "` as its first error.",
                         false, Refuted{}};
    std::optional<ast::Case> example = declarations.smallest(firstOfDeclaration.is(rule));
    if (example && options.scripts)
      result.script = declarations.solver.script({firstOfDeclaration.is(rule)});
    if (!example) {
      example = types.smallest(firstOfType.is(rule));
      if (example && options.scripts) result.script = types.solver.script({firstOfType.is(rule)});
    }
    if (!example) example = exampleBreaking(rule, options);
    if (example) result.outcome = Proved{std::move(example)};
    results.push_back(std::move(result));
  }
  return results;
}

std::vector<RoleExamples> findInoutRoles(const ProofOptions& options) {
  using enum InoutRole;
  Logic logic;
  const Rulebook book{{logic, {options.dialect, {}, options.omitted}}};
  std::vector<RoleExamples> roles;
  for (const InoutRole role : {ParameterAndResult, Neither, ResultOnly, ParameterOnly})
    roles.push_back({role, {}, {}});
  findRoles<DeclarationSpace>(book, options, roles, &RoleExamples::declaration);
  findRoles<FunctionTypeSpace>(book, options, roles, &RoleExamples::functionType);
  return roles;
}

}  // namespace wrtcheck::spec

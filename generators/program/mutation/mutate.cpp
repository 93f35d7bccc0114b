#include "generators/program/mutation/mutate.h"

#include <algorithm>
#include <utility>

#include "generators/program/edits/changes.h"
#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/expressions.h"
#include "generators/program/grammar/statements.h"
#include "generators/program/mutation/renumber.h"
#include "model/program/validity.h"

namespace wrtcheck::generators {
namespace programs {
namespace {

// An expression, the statement that it is in, and what is in scope there.
struct Cut {
  Expression* expression;
  Block* block;
  std::size_t position;
  Frame frame;
};

void addCuts(const Context& context, Block& block, Frame frame, std::vector<Cut>& cuts) {
  const auto declare = [&](Frame& into, const Variable& variable, bool changeable) {
    into.scope.push_back({.variable = variable,
                          .varied = context.carries(variable.type),
                          .changeable = changeable,
                          .uses = 1});
  };
  for (std::size_t i = 0; i < block.size(); ++i) {
    Statement& statement = block[i];
    if (const std::vector<Expression*> wholes = expressionsOf(statement); !wholes.empty()) {
      walk(*wholes.back(), [&](Expression& each) {
        if (context.carries(each.type) && !each.is<Literal>() && !each.is<Omitted>())
          cuts.push_back({&each, &block, i, frame});
      });
    }
    for (Block* inner : blocksOf(statement)) {
      Frame nested = frame;
      nested.loops += statement.is<Loop>() ? 1 : 0;
      addCuts(context, *inner, std::move(nested), cuts);
    }
    if (!statement.is<Binding>() && !statement.is<Guard>()) continue;
    for (const Variable* each : variablesOf(statement))
      declare(frame, *each, statement.is(Binding::Keyword::Var));
  }
}

bool hasOwnBody(const Function& function) {
  return !isNested(function) && !function.body.empty() && function.role != Role::Modify &&
         !function.yields && function.registration == Function::Registration::None;
}

// A copy, since the grammar adds to the functions of a program.
Function drawFunction(Draft& draft, const Program& program,
                      const std::function<bool(const Function&)>& fits) {
  std::vector<const Function*> candidates;
  for (const Function& each : program.functions) {
    if (hasOwnBody(each) && fits(each)) candidates.push_back(&each);
  }
  require(!candidates.empty(), "it has a body to change");
  return *draft.oneOf(candidates);
}

// Puts the last `count` statements of the frame's block and a value into a loop or a branch. Gives
// the variable that has the value afterwards.
Expression enclose(Draft& draft, std::size_t count, const Expression& value) {
  Block& block = *draft.frame().block;
  Block body(block.end() - static_cast<std::ptrdiff_t>(count), block.end());
  block.resize(block.size() - count);
  for (const Statement& statement : body) {
    for (const Variable* gone : variablesOf(statement)) {
      std::erase_if(draft.frame().scope,
                    [&](const ScopeEntry& each) { return each.variable.id == gone->id; });
    }
  }
  const Expression first = drawValue(draft, value.type, 0);
  const Variable kept = draft.bind(value.type, true, true);
  block.push_back(varOf(kept, first));
  body.emplace_back(
      Update{isScalar(value.type) ? UpdateOp::Add : UpdateOp::Assign, refTo(kept), value});
  if (draft.chance(draft.policy.mutations.loop)) {
    block.emplace_back(Loop{LoopForm::For,
                            {draft.ids.next<VariableId>(), TypeKind::Int},
                            literalOf(TypeKind::Int, 2),
                            std::move(body)});
  } else {
    block.emplace_back(If{drawCondition(draft), std::move(body), {}});
  }
  return refTo(kept);
}

// Adds the declarations of the donor, and one of its bodies with arguments from the scope.
void splice(Draft& draft, Program donor) {
  renumber(donor, draft.ids);
  Program& program = draft.program;
  std::ranges::copy(donor.nominals, std::back_inserter(program.nominals));
  std::ranges::copy(donor.conformances, std::back_inserter(program.conformances));
  std::ranges::copy(donor.functions, std::back_inserter(program.functions));
  const Function taken = drawFunction(draft, donor, [](const Function& each) {
    return each.generics.empty() && each.body.back().is<Return>() && !isVoid(each.result);
  });
  Block& block = *draft.frame().block;
  for (const Parameter& each : taken.parameters) {
    const auto declare = each.passing == Passing::Inout ? varOf : letOf;
    block.push_back(declare({each.id, each.type}, drawValue(draft, each.type, 0)));
  }
  block.insert(block.end(), taken.body.begin(), taken.body.end() - 1);
  const Expression& result = *expressionsOf(taken.body.back())[0];
  if (draft.chance(draft.policy.mutations.enclose)) {
    enclose(draft, taken.body.size() - 1, result);
  } else {
    block.push_back(declare(draft, Binding::Keyword::Let, result));
  }
}

void mutateFunction(Draft& draft, Function& function, const Program& donor) {
  const Policy::Mutations& policy = draft.policy.mutations;
  const Context context{draft.program, function.generics};
  Frame start{.generics = function.generics,
              .function = &function,
              .mayThrow = function.effect,
              .mayAwait = function.async};
  for (const Parameter& each : function.parameters) {
    start.scope.push_back({.variable = {each.id, each.type},
                           .varied = context.carries(each.type),
                           .changeable = each.passing == Passing::Inout,
                           .capturable = each.passing == Passing::Value,
                           .uses = 1});
  }
  std::vector<Cut> cuts;
  addCuts(context, function.body, start, cuts);
  require(!cuts.empty(), "it has an expression to cut at");
  const auto [expression, block, position, frame] = draft.oneOf(cuts);

  const auto at = block->begin() + static_cast<std::ptrdiff_t>(position);
  Block before(block->begin(), at);
  draft.frames.push_back(frame);
  draft.frame().block = &before;
  if (draft.chance(policy.enclose)) {
    enclose(draft, draft.below(position + 1), *expression);
  } else {
    before.push_back(declare(
        draft, draft.chance(policy.variable) ? Binding::Keyword::Var : Binding::Keyword::Let,
        *expression));
  }
  if (draft.chance(policy.splice)) splice(draft, donor);
  for (std::size_t count = draft.within(policy.statements); count > 0; --count)
    addStatement(draft, 2);
  addUses(draft);
  const Expression value = drawValue(draft, expression->type, draft.within(policy.depth));
  *expression = isScalar(value.type) ? withUnusedVariables(draft, value) : value;
  before.insert(before.end(), at, block->end());
  *block = std::move(before);
}

// Takes out calls at random, with all that only they need. A compiler takes long over a large
// parent, and little of that is what has made it one.
void prune(Draft& draft) {
  Program& program = draft.program;
  for (unsigned tries = 0; tries < draft.policy.mutations.prunings &&
                           countExpressions(program) > draft.policy.mutations.prunedExpressions;
       ++tries) {
    Program smaller = program;
    std::vector<std::pair<Expression*, const Expression*>> replacements;
    for (Function& function : smaller.functions) {
      walkFunction(function, [&](Expression& whole) {
        if (!whole.is<Call>() && !whole.is<Apply>() && !whole.is<Ternary>()) return;
        walk(std::as_const(whole), [&](const Expression& part) {
          if (&part != &whole && part.type == whole.type && !part.is<Literal>())
            replacements.emplace_back(&whole, &part);
        });
      });
    }
    if (replacements.empty()) return;
    const auto [whole, part] = draft.oneOf(replacements);
    *whole = *part;
    edits::removeUnused(smaller);
    try {
      static_cast<void>(validate(smaller));
      program = std::move(smaller);
    } catch (const Invalid&) {
      continue;
    }
  }
}

// Throws Invalid.
Program mutant(Choices& choices, const Program& parent, const Material& material) {
  const Features inherited = validate(parent);
  const Features allowed = inherited | material.features;
  Draft draft(choices, allowed, defaultPolicy());
  draft.program = parent;
  prune(draft);
  draft.program.settings = material.settings;
  draft.ids = FreshIds(parent);
  draft.prepare();
  draft.functionsLeft = draft.statementsLeft = 1;
  draft.mayFail = inherited.has(Feature::Nil) || inherited.has(Feature::Throw);

  Function function =
      drawFunction(draft, draft.program, [](const Function& /*each*/) { return true; });
  mutateFunction(draft, function, material.donor);
  Program& program = draft.program;
  edits::functionIn(program, function.id) = function;
  normalizeCopies(program);
  edits::removeUnused(program);
  // Where that will do, so that the mutants of a batch can share a compiler.
  Settings& settings = program.settings;
  settings.builtin |= material.settings.builtin;
  settings.math |= material.settings.math;
  settings.concurrency |= material.settings.concurrency;
  require(countExpressions(program) <= draft.policy.mutations.mostExpressions, "it is too large");
  require(
      (allowed | validate(material.donor)).includes(validate(program) & Features::limitations()),
      "it adds no limitation");
  return std::move(program);
}

}  // namespace
}  // namespace programs

std::optional<program::Program> mutate(Choices& choices, const program::Program& parent,
                                       const Material& material) {
  try {
    return programs::mutant(choices, parent, material);
  } catch (const program::Invalid&) {
    return std::nullopt;
  }
}

std::size_t countExpressions(const program::Program& program) {
  std::size_t count = 0;
  walkProgram(program, [&](const program::Expression& /*each*/) { ++count; });
  return count;
}

}  // namespace wrtcheck::generators

#include "generators/program/grammar/control_flow.h"

#include <utility>

#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/expressions.h"
#include "generators/program/grammar/paths.h"
#include "generators/program/grammar/statements.h"
#include "generators/program/grammar/types.h"
#include "generators/program/grammar/updates.h"

namespace wrtcheck::generators::programs {
namespace {

Statement drawExit(Draft& draft) {
  const Policy::Exits& policy = draft.policy.exits;
  const bool looping = draft.frame().loops > 0;
  const bool throwing = draft.mayFail && draft.frame().mayThrow != Function::Effect::None;
  return draft.choose<Statement>({
      {policy.returning, Feature::None, [&] { return drawReturn(draft); }},
      {onlyIf(looping, policy.breaking), Feature::Break, [] { return Jump{JumpKind::Break}; }},
      {onlyIf(looping, policy.continuing), Feature::Continue,
       [] { return Jump{JumpKind::Continue}; }},
      {onlyIf(throwing, policy.throwing), Feature::Throw, [] { return Jump{JumpKind::Throw}; }},
  });
}

// What it reads is not used by the code that follows.
Statement drawEarlyExit(Draft& draft) {
  const std::vector<ScopeEntry> before = draft.frame().scope;
  Statement exit = drawExit(draft);
  draft.frame().scope = before;
  return exit;
}

// A block that has an effect on what follows it, or else leaves. It may start with a variable.
Switch::Arm drawArm(Draft& draft, unsigned depth, const std::optional<Type>& payload = {}) {
  const Policy::Branches& policy = draft.policy.branches;
  Switch::Arm arm;
  Block* const outer = std::exchange(draft.frame().block, &arm.body);
  const std::size_t visible = draft.frame().scope.size();
  if (payload) arm.payload = draft.bind(*payload, draft.context().carries(*payload));
  if (draft.statementsLeft > 0 && draft.chance(policy.statement)) addStatement(draft, depth);
  addUses(draft);
  if (!alwaysExits(arm.body)) {
    const std::vector<Expression> places =
        drawPlaces(draft, [&](std::size_t position) { return position < visible; });
    const MaybeStatement update =
        draft.chance(policy.update) ? drawUpdate(draft, takePath(draft, places)) : std::nullopt;
    arm.body.push_back(update ? *update : drawExit(draft));
  }
  draft.frame().scope.resize(visible);
  draft.frame().block = outer;
  return arm;
}

// Those of an `if` too.
std::vector<Switch::Arm> drawArms(Draft& draft, const Type& subject, unsigned depth) {
  const Policy::Branches& policy = draft.policy.branches;
  std::vector<std::optional<Type>> payloads(
      subject.is(TypeKind::Int) ? draft.within(policy.integerArms) : 2);
  if (subject.is(TypeKind::Optional)) payloads[0] = subject.inner();
  for (std::size_t i = 0; subject.is(TypeKind::Nominal) && i < payloads.size(); ++i) {
    payloads[i] = nominalOf(draft.program, subject.nominal()).fields[i].type;
  }
  std::vector<Switch::Arm> arms;
  bool allExit = true;
  for (const std::optional<Type>& payload : payloads) {
    // Code has to follow, and may as well be the last branch.
    const bool isDefault = &payload == &payloads.back() && !payload;
    const bool empty = isDefault && (allExit || draft.chance(policy.emptyLast));
    arms.push_back(empty ? Switch::Arm{} : drawArm(draft, depth - 1, payload));
    allExit &= alwaysExits(arms.back().body);
  }
  return arms;
}

}  // namespace

Statement drawReturn(Draft& draft) {
  const Type type = draft.frame().function->result;
  if (isVoid(type)) return Return{};
  const Expression result =
      drawValue(draft, type, draft.chance(draft.policy.statements.shallowResult) ? 1 : 2);
  return Return{isScalar(type) ? withUnusedVariables(draft, result) : result};
}

Statement drawIf(Draft& draft, const Expression& subject, unsigned depth) {
  std::vector<Switch::Arm> arms = drawArms(draft, subject.type, depth);
  return If{subject, std::move(arms[0].body), std::move(arms[1].body), arms[0].payload};
}

Statement drawGuard(Draft& draft, const Expression& subject) {
  const bool unwraps = subject.type.is(TypeKind::Optional);
  Guard made{subject, {}};
  Block* const outer = std::exchange(draft.frame().block, &made.otherwise);
  const bool traps =
      unwraps && !draft.mayFail && draft.chance(draft.policy.branches.trap, Feature::Trap);
  made.otherwise.push_back(traps ? Jump{JumpKind::Trap} : drawEarlyExit(draft));
  draft.frame().block = outer;
  if (unwraps) made.unwrapped = draft.bind(subject.type.inner(), isVaried(draft, subject));
  return made;
}

Statement drawSwitch(Draft& draft, const Expression& subject, unsigned depth) {
  return Switch{subject, drawArms(draft, subject.type, depth)};
}

MaybeStatement drawUnwrapping(Draft& draft, const Expression& subject, unsigned depth) {
  if (subject.type.is(TypeKind::Nominal)) return drawSwitch(draft, subject, depth);
  const Policy::Unwrappings& policy = draft.policy.unwrappings;
  return draft.attempt<Statement>({
      {policy.ifLet, Feature::IfLet, [&] { return drawIf(draft, subject, depth); }},
      {policy.guardLet, Feature::GuardLet, [&] { return drawGuard(draft, subject); }},
      {policy.switching, Feature::SwitchOptional,
       [&] { return drawSwitch(draft, subject, depth); }},
  });
}

Statement drawConditionalExit(Draft& draft) {
  return If{drawCondition(draft), {drawEarlyExit(draft)}, {}};
}

MaybeStatement drawAssertion(Draft& draft) {
  const MaybeExpression number = drawPath(draft, isScalar);
  if (!number) return std::nullopt;
  markUnused(draft, *number);
  // Every number that is exact is below this.
  const Expression bound = literalOf(number->type, 1 << 23);
  const Block trap{Jump{JumpKind::Trap}};
  if (draft.chance(draft.policy.branches.guardAssertion, Feature::Guard)) {
    return Guard{lessOf(*number, bound), trap};
  }
  return If{lessOf(bound, *number), trap, {}};
}

MaybeStatement drawLoop(Draft& draft, LoopForm form, unsigned depth) {
  const bool overElements = form == LoopForm::ForEach;
  const MaybeExpression over =
      overElements ? drawPath(draft, ofKind(TypeKind::Array)) : drawInteger(draft);
  if (!over) return std::nullopt;
  if (drawPathsInScope(draft, Access::Write).empty()) {
    addVariable(draft, drawValue(draft, drawScalarType(draft), 0));
  }
  MaybeExpression condition;
  if (form == LoopForm::While && draft.chance(draft.policy.branches.loopCondition)) {
    condition = drawCondition(draft);
  }
  ++draft.frame().loops;
  Switch::Arm arm = drawArm(draft, depth - 1, overElements ? over->type.inner() : over->type);
  --draft.frame().loops;
  return Loop{form, arm.payload.value(), *over, std::move(arm.body), condition};
}

Statement drawCatch(Draft& draft, unsigned depth) {
  const Function::Effect outer = std::exchange(draft.frame().mayThrow, Function::Effect::Throws);
  Catch made{drawArm(draft, depth - 1).body, {}};
  draft.frame().mayThrow = outer;
  if (draft.chance(draft.policy.branches.handler)) made.handler = drawArm(draft, 0).body;
  return made;
}

}  // namespace wrtcheck::generators::programs

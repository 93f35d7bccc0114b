#include "generators/program/grammar/statements.h"

#include "generators/program/grammar/calls.h"
#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/control_flow.h"
#include "generators/program/grammar/expressions.h"
#include "generators/program/grammar/function_values.h"
#include "generators/program/grammar/nominals.h"
#include "generators/program/grammar/paths.h"
#include "generators/program/grammar/types.h"
#include "generators/program/grammar/updates.h"

namespace wrtcheck::generators::programs {
namespace {

using Keyword = Binding::Keyword;

MaybeStatement declareLet(Draft& draft, const MaybeExpression& value) {
  if (!value) return std::nullopt;
  return declare(draft, Keyword::Let, *value);
}

Statement drawBinding(Draft& draft, Keyword keyword) {
  return declare(draft, keyword, drawValue(draft, drawType(draft, Need::Anything, 2), 1));
}

Statement drawPlainBinding(Draft& draft) {
  const Policy::Statements& policy = draft.policy.statements;
  const Type plain = drawType(draft, Need::Plain, 1);
  const Expression value = drawConstant(
      draft, draft.chance(policy.plainTuple, Feature::Tuples) ? tupleOf({plain, plain}) : plain);
  const bool changeable = draft.chance(policy.plainVar, Feature::Variables);
  return declare(draft, changeable ? Keyword::Var : Keyword::Let, value);
}

MaybeStatement drawBox(Draft& draft) {
  const MaybeExpression boxed = drawPath(draft, carrying(draft));
  if (!boxed) return std::nullopt;
  markUnused(draft, *boxed);
  return declareLet(draft, unaryOf(UnaryOp::Erase, TypeKind::Any, *boxed));
}

MaybeStatement drawAnyUpdate(Draft& draft) {
  return drawUpdate(draft, drawPath(draft, carrying(draft), Access::Write));
}

// Declares a variable first if there is none, and sometimes if there is.
MaybeExpression drawNewPlace(Draft& draft) {
  const Policy::Statements& policy = draft.policy.statements;
  if (drawPathsInScope(draft, Access::Write).empty() || draft.chance(policy.newVariable)) {
    const Type type = draft.chance(policy.tupleVariable, Feature::ElementAssignment)
                          ? drawTupleType(draft, 2)
                          : drawType(draft, Need::Conforming, 2);
    addVariable(draft, drawValue(draft, type, 0));
  }
  return drawPath(draft, conforming(draft), Access::Write);
}

Statement drawStatement(Draft& draft, unsigned depth) {
  const Policy::Statements& policy = draft.policy.statements;
  const bool nests = depth > 0;
  const bool calls = draft.functionsLeft > 0;
  const auto loop = [&](LoopForm form) {
    return Production<Statement>{onlyIf(nests, policy.eachLoop), featureOf(form),
                                 [&, form] { return drawLoop(draft, form, depth); }};
  };
  return draft.choose<Statement>({
      {policy.let, Feature::None, [&] { return drawBinding(draft, Keyword::Let); }},
      {policy.var, Feature::Variables, [&] { return drawBinding(draft, Keyword::Var); }},
      {policy.collection, Feature::Arrays,
       [&] {
         const Type type = arrayOf(drawType(draft, Need::Conforming, 0));
         return declareLet(draft, drawCollection(draft, type, 1));
       }},
      {policy.update, Feature::Variables, [&] { return drawAnyUpdate(draft); }},
      {policy.updateOfNew, Feature::Variables,
       [&] { return drawUpdate(draft, drawNewPlace(draft)); }},
      {onlyIf(calls, policy.tupleCall), Feature::TupleResult,
       [&] { return declareLet(draft, drawCall(draft, {drawTupleType(draft, 2)})); }},
      {onlyIf(calls, policy.call), Feature::Calls,
       [&] {
         const Type result = drawType(draft, Need::Conforming, 2);
         return declareLet(draft, drawCall(draft, {.result = result, .isStatement = true}));
       }},
      {onlyIf(calls, policy.mutatingCall), Feature::Inout,
       [&] { return drawMutatingCall(draft, drawNewPlace(draft)); }},
      {onlyIf(calls, policy.setter), Feature::Setter,
       [&] {
         return drawNewPlace(draft) ? drawUpdate(draft, drawAccessorPlace(draft)) : std::nullopt;
       }},
      {policy.plain, Feature::PlainValues, [&] { return drawPlainBinding(draft); }},
      {onlyIf(draft.frame().mayAwait, policy.asyncLet), Feature::AsyncLet,
       [&] {
         return declare(draft, Keyword::AsyncLet, drawValue(draft, drawScalarType(draft), 1));
       }},
      {onlyIf(calls, policy.failable), Feature::Failable,
       [&] {
         return declareLet(
             draft,
             drawCall(draft, {optionalOf(drawNominalType(draft, Nominal::Kind::Struct, 1))}));
       }},
      {policy.box, Feature::AnyBox, [&] { return drawBox(draft); }},
      {onlyIf(calls, policy.plainClosure), Feature::PlainClosure,
       [&] {
         const Type type = drawFunctionType(draft, TypeKind::Function);
         return declareLet(draft, drawFunctionValue(draft, type));
       }},
      {policy.forgetting, Feature::PlainClosure,
       [&]() -> MaybeStatement {
         const MaybeExpression function = drawPath(draft, ofKind(TypeKind::Differentiable));
         if (!function) return std::nullopt;
         return declareLet(draft, unaryOf(UnaryOp::Erase,
                                          {TypeKind::Function, function->type.parts()}, *function));
       }},
      {onlyIf(nests, policy.ifElse), Feature::If,
       [&] { return drawIf(draft, drawCondition(draft), depth); }},
      {onlyIf(nests, policy.guard), Feature::Guard,
       [&] { return drawGuard(draft, drawCondition(draft)); }},
      {policy.assertion, Feature::Trap, [&] { return drawAssertion(draft); }},
      {onlyIf(nests, policy.switchOnInteger), Feature::Switch,
       [&] { return drawSwitch(draft, drawInteger(draft), depth); }},
      {onlyIf(draft.frame().loops > 0, policy.exitFromLoop), Feature::If,
       [&] { return drawConditionalExit(draft); }},
      {onlyIf(nests, policy.unwrapping), Feature::Optionals,
       [&] {
         const MaybeExpression optional = drawPath(draft, ofKind(TypeKind::Optional));
         return optional ? drawUnwrapping(draft, *optional, depth) : std::nullopt;
       }},
      loop(LoopForm::For),
      loop(LoopForm::While),
      loop(LoopForm::Repeat),
      loop(LoopForm::ForEach),
      {onlyIf(nests && calls, policy.catching), Feature::Catch,
       [&] { return drawCatch(draft, depth); }},
      {policy.defer, Feature::Defer,
       [&]() -> MaybeStatement {
         const MaybeStatement update = drawAnyUpdate(draft);
         if (!update) return std::nullopt;
         return Defer{{*update}};
       }},
  });
}

bool hasCases(const Program& program, const Type& type) {
  return type.is(TypeKind::Optional) ||
         (type.is(TypeKind::Nominal) &&
          nominalOf(program, type.nominal()).kind == Nominal::Kind::Enum);
}

// Whether only a requirement of its protocol can use it, and there is room for one.
bool needsRequirement(Draft& draft, const Type& type) {
  const Policy::Budget& budget = draft.policy.budget;
  const bool abstract =
      type.is(TypeKind::Existential) ||
      (type.is(TypeKind::Variable) && draft.context().generic(type.generic()).protocol);
  return abstract && draft.frames.size() <= budget.deepestExtraCall &&
         draft.functionsLeft > -budget.extraFunctions;
}

MaybeStatement drawUse(Draft& draft, const Expression& value) {
  const Type& type = value.type;
  if (hasCases(draft.program, type)) return drawUnwrapping(draft, value, 1);
  if (isFunction(type)) return declareLet(draft, drawApply(draft, value));
  const bool scalar =
      draft.chance(draft.policy.statements.scalarUse) || !draft.context().conforms(type);
  return declareLet(draft, drawCall(draft, {scalar ? drawScalarType(draft) : type, value}));
}

void addUpdateOf(Draft& draft, const Parameter& inout) {
  Block& block = *draft.frame().block;
  if (inout.type.is(TypeKind::Int)) {
    block.emplace_back(Update{UpdateOp::Add, refTo(inout), drawLiteral(draft, inout.type)});
  }
  const std::vector<Expression> places = drawPlaces(draft, [&](std::size_t position) {
    return draft.frame().scope[position].variable.id == inout.id;
  });
  if (const MaybeStatement update = drawUpdate(draft, takePath(draft, places))) {
    block.push_back(*update);
  }
}

}  // namespace

Block drawBody(Draft& draft) {
  const Policy::Statements& policy = draft.policy.statements;
  const Function& function = *draft.frame().function;
  Block block;
  draft.frame().block = &block;
  // The first frame is that of the probe.
  for (std::size_t count = draft.within(draft.frames.size() > 2 ? policy.ofCallee : policy.ofRoot);
       count > 0 && draft.statementsLeft > 0 && !alwaysExits(block); --count) {
    addStatement(draft, 2);
  }
  addUses(draft);
  for (const Parameter& each : function.parameters) {
    if (each.passing == Passing::Inout && !alwaysExits(block)) addUpdateOf(draft, each);
  }
  if (!isVoid(function.result) && !alwaysExits(block)) block.push_back(drawReturn(draft));
  draft.frame().block = nullptr;
  return block;
}

void addStatement(Draft& draft, unsigned depth) {
  --draft.statementsLeft;
  draft.frame().block->push_back(drawStatement(draft, depth));
}

void addUses(Draft& draft) {
  Frame& frame = draft.frame();
  // The scope grows meanwhile.
  for (std::size_t i = 0; i < frame.scope.size() && !alwaysExits(*frame.block); ++i) {
    if (frame.scope[i].uses > 0) continue;
    const Expression last = drawPathsInto(draft, refTo(frame.scope[i].variable)).back();
    if (!isFunction(last.type) && !hasCases(draft.program, last.type) &&
        !needsRequirement(draft, last.type)) {
      continue;
    }
    frame.scope[i].uses = 1;
    if (const MaybeStatement use = drawUse(draft, last)) frame.block->push_back(*use);
  }
}

Statement declare(Draft& draft, Keyword keyword, const Expression& value) {
  const Policy::Statements& policy = draft.policy.statements;
  if (isVoid(value.type)) return Evaluate{value};
  const bool varied = isVaried(draft, value);
  const bool changeable = keyword == Keyword::Var;
  const bool apart =
      value.type.is(TypeKind::Tuple) && draft.chance(policy.destructuring, Feature::Destructuring);
  Binding made{keyword, {}, value};
  for (const Type& type : apart ? value.type.parts() : std::vector{value.type}) {
    made.variables.push_back(
        draft.bind(type, varied || (changeable && draft.context().carries(type)), changeable));
    // Some of a call's results stay unused.
    if (apart && draft.chance(policy.unusedElement)) draft.frame().scope.pop_back();
  }
  return made;
}

std::vector<Variable> addVariable(Draft& draft, const Expression& value) {
  const Statement& added = draft.frame().block->emplace_back(declare(draft, Keyword::Var, value));
  return added.get<Binding>().variables;
}

}  // namespace wrtcheck::generators::programs

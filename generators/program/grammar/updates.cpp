#include "generators/program/grammar/updates.h"

#include "generators/program/grammar/calls.h"
#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/expressions.h"
#include "generators/program/grammar/paths.h"
#include "generators/program/grammar/statements.h"
#include "generators/program/grammar/types.h"

namespace wrtcheck::generators::programs {
namespace {

// Whether the value may well be the place itself, going by its last step.
bool endsAlike(const Expression& value, const Expression& place) {
  if (value.node.index() != place.node.index()) return false;
  return match(
      place, [&](const VariableRef& own) { return value.is(own.variable); },
      [&](const Element& own) { return value.get<Element>().position == own.position; },
      [&](const Lane& own) { return value.get<Lane>().position == own.position; },
      [&](const Member& own) {
        return value.is(own.access) && value.get<Member>().field == own.field;
      },
      [&](const Call& own) { return value.get<Call>().function == own.function; },
      [&](const Unary& own) { return value.is(own.op); },
      [&](const Binary& own) { return value.is(own.op); }, [](const auto&) { return false; });
}

Statement drawUpdateWith(Draft& draft, UpdateOp op, const Expression& place) {
  const Type& type = op == UpdateOp::Append ? place.type.inner() : place.type;
  Expression value = drawValue(draft, type, 1);
  if (op == UpdateOp::Assign && endsAlike(value, place)) value = drawValue(draft, type, 2);
  if (isScalar(type) && draft.chance(draft.policy.updates.withUnused)) {
    value = withUnusedVariables(draft, value);
  }
  return Update{op, place, value};
}

MaybeStatement drawSwap(Draft& draft, const Expression& place) {
  const std::vector<Variable> others = addVariable(draft, drawValue(draft, place.type, 1));
  if (others.size() != 1) return std::nullopt;
  return Update{UpdateOp::Swap, place, refTo(others[0])};
}

}  // namespace

MaybeStatement drawUpdate(Draft& draft, const MaybeExpression& place) {
  using enum UpdateOp;
  if (!place) return std::nullopt;
  const Policy::Updates& policy = draft.policy.updates;
  const Type& type = place->type;
  const bool inPlace = !place->is<Call>() || draft.allows(Feature::AccessorMutation);
  const bool compound = inPlace && draft.allows(Feature::CompoundAssignment);
  const bool numeric = compound && isArithmetic(type);
  const bool isArray = type.is(TypeKind::Array);
  const auto with = [&](UpdateOp op) {
    return [&, op] { return drawUpdateWith(draft, op, *place); };
  };
  MaybeStatement made = draft.attempt<Statement>({
      {policy.assign, Feature::Assignment, with(Assign)},
      {onlyIf(numeric, policy.add), Feature::None, with(Add)},
      {onlyIf(numeric, policy.subtract), Feature::None, with(Subtract)},
      {onlyIf(numeric, policy.multiply), Feature::None,
       [&] {
         return Update{Multiply, *place,
                       draft.chance(policy.literalFactor) ? drawLiteral(draft, type)
                                                          : drawValue(draft, type, 0)};
       }},
      {onlyIf(compound && isScalar(type), policy.divide), Feature::Division,
       [&] {
         return Update{Divide, *place, literalOf(type, 2)};
       }},
      {onlyIf(compound && isArray, policy.concatenate), Feature::Concatenation, with(Add)},
      {onlyIf(inPlace && isArray, policy.append), Feature::Append, with(Append)},
      {policy.swap, Feature::Swap, [&] { return drawSwap(draft, *place); }},
  });
  markUnused(draft, *place);
  return made;
}

MaybeStatement drawMutatingCall(Draft& draft, const MaybeExpression& place) {
  if (!place || draft.functionsLeft <= 0) return std::nullopt;
  const Policy::Updates& policy = draft.policy.updates;
  const Type result = draft.chance(policy.voidCall) ? Type() : drawType(draft, Need::Conforming, 1);
  const MaybeExpression call = drawCall(
      draft, {.result = result, .first = place, .passing = Passing::Inout, .isStatement = true});
  if (!call) return std::nullopt;
  markUnused(draft, *place);
  if (isVoid(result) || draft.chance(policy.discardedResult)) return Evaluate{*call};
  return declare(draft, Binding::Keyword::Let, *call);
}

std::vector<Expression> drawPlaces(Draft& draft, const std::function<bool(std::size_t)>& test) {
  std::vector<Expression> places = drawPathsInScope(draft, Access::Write);
  std::erase_if(places, [&](const Expression& each) {
    return !test(rootPosition(draft, each)) || !draft.context().carries(each.type);
  });
  return places;
}

}  // namespace wrtcheck::generators::programs

#include <algorithm>

#include "generators/program/grammar/draft.h"

// A path is a variable, or a part of one.
namespace wrtcheck::generators::programs {

void Draft::addPaths(const Expression& whole, Access access, bool writable,
                     std::vector<Expression>& found) {
  using enum Expression::Kind;
  const bool reads = access == Access::Read;
  if (reads || writable) found.push_back(whole);
  const auto add = [&](Feature toWrite, Expression part, bool throughClass = false) {
    part.operands.insert(part.operands.begin(), whole);
    if (reads || allows(toWrite)) addPaths(part, access, writable || throughClass, found);
  };
  const Type& type = whole.type;
  if (type.is(TypeKind::Tuple)) {
    for (Id i = 0; i < type.parts.size(); ++i)
      add(Feature::ElementAssignment, {Element, type.parts[i], {}, i});
  } else if (type.is(TypeKind::Array)) {
    add(Feature::IndexAssignment, {Index, type.parts[0], {index()}});
  } else if (type.is(TypeKind::Vector)) {
    const Type lane{TypeKind::Float};
    add(Feature::LaneAssignment, reads && chance(40, Feature::VectorSum)
                                     ? Expression{Sum, lane}
                                     : Expression{Lane, lane, {}, static_cast<Id>(below(2))});
  } else if (type.is(TypeKind::Optional)) {
    const Type& held = type.parts[0];
    const bool hasDefault = reads && (isScalar(held) || held.is(TypeKind::Int));
    if (hasDefault && chance(50, Feature::Coalesce)) {
      add(Feature::None, {Coalesce, held, {number(held)}});
    } else if (!mayFail_ && allows(Feature::Unwrap)) {
      add(Feature::UnwrapAssignment, {Unwrap, held});
    }
    if (reads && held.is(TypeKind::Nominal) && context().conforms(held) && allows(Feature::Chain)) {
      const Id field = nominalOf(program_, held.id).fields.back().id;
      const Type part = fieldType(program_, held, field);
      if (!part.is(TypeKind::Optional))
        add(Feature::None, {Chain, {TypeKind::Optional, {part}}, {}, field});
    }
  } else if (type.is(TypeKind::Nominal) && context().conforms(type)) {
    const Nominal nominal = nominalOf(program_, type.id);
    for (const program::Field& field : nominal.fields) {
      if (!reads && (field.noDerivative || nominal.tangent == Nominal::Tangent::Alias)) continue;
      add(isClass(nominal) ? Feature::ClassMutation : Feature::FieldAssignment,
          {reads && chance(30, Feature::KeyPath) ? KeyPath : Field,
           fieldType(program_, type, field.id),
           {},
           field.id},
          isClass(nominal));
    }
  }
}

std::vector<Expression> Draft::paths(Access access) {
  std::vector<Expression> found;
  for (const Binding& each : std::vector(frame().scope)) {
    if (access == Access::Write && (each.captured || !each.varied)) continue;
    addPaths({ExpressionKind::Variable, each.variable.type, {}, each.variable.id}, access,
             each.changeable, found);
  }
  return found;
}

Draft::Binding* Draft::rootOf(const Expression& path) {
  if (!path.is(ExpressionKind::Variable)) return rootOf(path.operands.at(0));
  for (Binding& each : frame().scope) {
    if (each.variable.id == path.id) return &each;
  }
  return nullptr;
}

// What has not been used yet comes first, so that all the code matters.
Draft::Maybe Draft::take(const std::vector<Expression>& candidates) {
  if (candidates.empty()) return std::nullopt;
  std::vector<Weight> weights;
  for (const Expression& each : candidates) {
    const Binding& root = *rootOf(each);
    weights.push_back(root.uses == 0 ? 12 : root.varied ? 2 : 1);
  }
  const Expression& taken = candidates[weighted(choices_, weights)];
  ++rootOf(taken)->uses;
  return taken;
}

Draft::Maybe Draft::path(const std::function<bool(const Type&)>& fits, Access access) {
  std::vector<Expression> candidates = paths(access);
  std::erase_if(candidates, [&](const Expression& each) { return !fits(each.type); });
  Maybe taken = take(candidates);
  if (!taken) return taken;
  // What is written has to be read again.
  if (access == Access::Write) rootOf(*taken)->uses = 0;
  if (context().carries(taken->type) || !isVaried(*taken) || chance(50, Feature::ActiveInteger)) {
    return taken;
  }
  if (access == Access::Write || !allows(Feature::WithoutDerivative)) return std::nullopt;
  return Expression{ExpressionKind::Constant, taken->type, {*taken}};
}

bool Draft::isVaried(const Expression& expression) {
  if (expression.is(ExpressionKind::Variable)) {
    const Binding* root = rootOf(expression);
    return root != nullptr && root->varied;
  }
  if (expression.is(ExpressionKind::Constant) || expression.is(ExpressionKind::Count)) return false;
  if (expression.is(ExpressionKind::Field) &&
      fieldOf(program_, expression.operands[0].type, expression.id).noDerivative) {
    return false;
  }
  const bool captures = expression.is(ExpressionKind::Call) && allows(Feature::ActiveCapture) &&
                        isNested(functionOf(program_, expression.id));
  const auto first = expression.operands.begin() + (expression.is(ExpressionKind::Ternary) ? 1 : 0);
  return captures || std::any_of(first, expression.operands.end(),
                                 [&](const Expression& each) { return isVaried(each); });
}

}  // namespace wrtcheck::generators::programs

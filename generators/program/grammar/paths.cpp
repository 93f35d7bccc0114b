#include "generators/program/grammar/paths.h"

#include <algorithm>

#include "generators/program/grammar/constants.h"
#include "model/program/walk.h"

namespace wrtcheck::generators::programs {
namespace {

class PathCollector {
 public:
  PathCollector(Draft& draft, Access access) : draft_(draft), reads_(access == Access::Read) {}

  void add(const Expression& whole, bool writable) {
    if (reads_ || writable) found_.push_back(whole);
    const Type& type = whole.type;
    if (type.is(TypeKind::Tuple)) {
      for (std::size_t i = 0; i < type.parts().size(); ++i) {
        addPart(Feature::ElementAssignment, {type.parts()[i], Element{whole, i}}, writable);
      }
    } else if (type.is(TypeKind::Array)) {
      addPart(Feature::IndexAssignment, binaryOf(BinaryOp::Index, type.inner(), whole, drawIndex()),
              writable);
    } else if (type.is(TypeKind::Vector)) {
      addPart(Feature::LaneAssignment, drawLane(whole), writable);
    } else if (type.is(TypeKind::Optional)) {
      addWrapped(whole, writable);
    } else if (type.is(TypeKind::Nominal) && draft_.context().conforms(type)) {
      addFields(whole, writable);
    }
  }

  std::vector<Expression> paths() && { return std::move(found_); }

 private:
  void addPart(Feature toWrite, const Expression& part, bool writable) {
    if (reads_ || draft_.allows(toWrite)) add(part, writable);
  }

  // Every array has two elements or more.
  Expression drawIndex() {
    const Type type{TypeKind::Int};
    for (const ScopeEntry& each : draft_.frame().scope) {
      if (each.variable.type == type && !each.varied && !draft_.chance(policy_.skipAsIndex)) {
        return unaryOf(UnaryOp::Parity, type, refTo(each.variable));
      }
    }
    return literalOf(type, static_cast<double>(draft_.below(2)));
  }

  Expression drawLane(const Expression& vector) {
    if (reads_ && draft_.chance(policy_.sum, Feature::VectorSum)) {
      return unaryOf(UnaryOp::Sum, TypeKind::Float, vector);
    }
    return {TypeKind::Float, Lane{vector, draft_.below(2)}};
  }

  void addWrapped(const Expression& optional, bool writable) {
    const Type& held = optional.type.inner();
    const bool hasDefault = reads_ && (isScalar(held) || held.is(TypeKind::Int));
    if (hasDefault && draft_.chance(policy_.coalesce, Feature::Coalesce)) {
      add(binaryOf(BinaryOp::Coalesce, held, optional, drawLiteral(draft_, held)), writable);
    } else if (!draft_.mayFail && draft_.allows(Feature::Unwrap)) {
      addPart(Feature::UnwrapAssignment, unaryOf(UnaryOp::Unwrap, held, optional), writable);
    }
    if (reads_ && held.is(TypeKind::Nominal) && draft_.context().conforms(held) &&
        draft_.allows(Feature::Chain)) {
      const FieldId field = nominalOf(draft_.program, held.nominal()).fields.back().id;
      const Type part = fieldType(draft_.program, held, field);
      if (part.is(TypeKind::Optional)) return;
      add({optionalOf(part), Member{optional, field, MemberAccess::Chain}}, writable);
    }
  }

  void addFields(const Expression& whole, bool writable) {
    const Nominal& nominal = nominalOf(draft_.program, whole.type.nominal());
    for (const Field& field : nominal.fields) {
      if (!reads_ && (field.noDerivative || nominal.tangent == Nominal::Tangent::Alias)) continue;
      const MemberAccess access = reads_ && draft_.chance(policy_.keyPath, Feature::KeyPath)
                                      ? MemberAccess::KeyPath
                                      : MemberAccess::Direct;
      addPart(isClass(nominal) ? Feature::ClassMutation : Feature::FieldAssignment,
              {fieldType(draft_.program, whole.type, field.id), Member{whole, field.id, access}},
              writable || isClass(nominal));
    }
    // In an override, `self` is of the subclass.
    const Function* function = draft_.frame().function;
    if (!reads_ || function == nullptr || !hasSelf(*function) ||
        !whole.is(function->parameters[0].id) || function->host == whole.type)
      return;
    for (const Field& field : nominalOf(draft_.program, function->host.nominal()).fields) {
      if (field.noDerivative) add({field.type, Member{whole, field.id}}, false);
    }
  }

  Draft& draft_;
  const Policy::Paths& policy_ = draft_.policy.paths;
  bool reads_;
  std::vector<Expression> found_;
};

ScopeEntry& rootOf(Draft& draft, const Expression& path) {
  return draft.frame().scope.at(rootPosition(draft, path));
}

}  // namespace

TypeTest equalTo(Type wanted) {
  return [wanted = std::move(wanted)](const Type& type) { return type == wanted; };
}

TypeTest ofKind(TypeKind kind) {
  return [kind](const Type& type) { return type.is(kind); };
}

TypeTest conforming(Draft& draft) {
  return [&draft](const Type& type) { return draft.context().conforms(type); };
}

TypeTest carrying(Draft& draft) {
  return [&draft](const Type& type) { return draft.context().carries(type); };
}

std::vector<Expression> drawPathsInScope(Draft& draft, Access access) {
  PathCollector collector(draft, access);
  for (const ScopeEntry& each : draft.frame().scope) {
    if (access == Access::Write && (each.captured || !each.varied)) continue;
    collector.add(refTo(each.variable), each.changeable);
  }
  return std::move(collector).paths();
}

std::vector<Expression> drawPathsInto(Draft& draft, const Expression& whole) {
  PathCollector collector(draft, Access::Read);
  collector.add(whole, false);
  return std::move(collector).paths();
}

MaybeExpression takePath(Draft& draft, const std::vector<Expression>& candidates) {
  if (candidates.empty()) return std::nullopt;
  const Policy::Paths& policy = draft.policy.paths;
  std::vector<Weight> weights;
  for (const Expression& each : candidates) {
    const ScopeEntry& root = rootOf(draft, each);
    weights.push_back(root.uses == 0 ? policy.unused
                      : root.varied  ? policy.varied
                                     : policy.constant);
  }
  const Expression& taken = candidates[draft.position(weights)];
  ++rootOf(draft, taken).uses;
  return taken;
}

MaybeExpression drawPath(Draft& draft, const TypeTest& fits, Access access) {
  std::vector<Expression> candidates = drawPathsInScope(draft, access);
  std::erase_if(candidates, [&](const Expression& each) { return !fits(each.type); });
  MaybeExpression taken = takePath(draft, candidates);
  if (!taken) return taken;
  if (access == Access::Write) markUnused(draft, *taken);
  if (draft.context().carries(taken->type) || !isVaried(draft, *taken) ||
      draft.chance(draft.policy.paths.activeInteger, Feature::ActiveInteger)) {
    return taken;
  }
  if (access == Access::Write || !draft.allows(Feature::WithoutDerivative)) return std::nullopt;
  return unaryOf(UnaryOp::WithoutDerivative, taken->type, *taken);
}

std::size_t rootPosition(Draft& draft, const Expression& path) {
  if (!path.is<VariableRef>()) return rootPosition(draft, *operandsOf(path).at(0));
  const std::vector<ScopeEntry>& scope = draft.frame().scope;
  const auto isRoot = [&](const ScopeEntry& each) { return path.is(each.variable.id); };
  return static_cast<std::size_t>(std::ranges::find_if(scope, isRoot) - scope.begin());
}

void markUnused(Draft& draft, const Expression& path) { rootOf(draft, path).uses = 0; }

bool isVaried(Draft& draft, const Expression& expression) {
  if (expression.is<VariableRef>()) {
    return std::ranges::any_of(draft.frame().scope, [&](const ScopeEntry& each) {
      return each.varied && expression.is(each.variable.id);
    });
  }
  if (expression.is(UnaryOp::WithoutDerivative) || expression.is(UnaryOp::Count)) return false;
  if (expression.is(MemberAccess::Direct)) {
    const auto& member = expression.get<Member>();
    if (fieldOf(draft.program, member.base->type, member.field).noDerivative) return false;
  }
  if (const auto* ternary = expression.as<Ternary>()) {
    return isVaried(draft, *ternary->whenTrue) || isVaried(draft, *ternary->whenFalse);
  }
  if (const auto* call = expression.as<Call>();
      call != nullptr && draft.allows(Feature::ActiveCapture) &&
      isNested(functionOf(draft.program, call->function))) {
    return true;
  }
  return std::ranges::any_of(operandsOf(expression),
                             [&](const Expression* each) { return isVaried(draft, *each); });
}

}  // namespace wrtcheck::generators::programs

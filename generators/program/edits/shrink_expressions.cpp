#include <algorithm>

#include "generators/program/edits/shrinker.h"

namespace wrtcheck::generators::edits {
namespace {

// A call by name, if the function value is a name.
Expression applied(const Expression& function, std::vector<Expression> arguments) {
  const Type& type = function.type.result();
  const auto* named = function.as<Reference>();
  if (named == nullptr) return {type, Apply{function, std::move(arguments)}};
  if (named->receiver) arguments.insert(arguments.begin(), **named->receiver);
  return {type, Call{named->function, std::move(arguments), named->typeArguments}};
}

Expression firstOf(const Expression& array) {
  if (const auto* listed = array.as<ArrayLiteral>()) return listed->elements.front();
  return binaryOf(BinaryOp::Index, array.type.inner(), array, literalOf(TypeKind::Int, 0));
}

Expression plainer(const Type& type, const Unary& node) {
  switch (node.op) {
    case UnaryOp::IsNil:
    case UnaryOp::Is:
      return literalOf(type, 0);
    case UnaryOp::Some:
    case UnaryOp::OptionalInit:
      return unaryOf(UnaryOp::Inject, type, *node.operand);
    case UnaryOp::Repeating:
      return {type, ArrayLiteral{{*node.operand}}};
    default:
      return {type, node};
  }
}

Expression plainer(const Type& type, const Binary& node) {
  switch (node.op) {
    case BinaryOp::Subtract:
    case BinaryOp::Divide:
    case BinaryOp::Minimum:
    case BinaryOp::Maximum:
      return binaryOf(BinaryOp::Multiply, type, *node.left, *node.right);
    case BinaryOp::Less:
      return literalOf(type, 0);
    case BinaryOp::Index:
      return binaryOf(BinaryOp::Index, type, *node.left, literalOf(TypeKind::Int, 0));
    case BinaryOp::Coalesce:
      return unaryOf(UnaryOp::Unwrap, type, *node.left);
    case BinaryOp::Gradient:
      return applied(*node.left, {*node.right});
    case BinaryOp::Map:
    case BinaryOp::PlainMap:
      return {type, ArrayLiteral{{applied(*node.right, {firstOf(*node.left)})}}};
    default:
      return {type, node};
  }
}

// The same value, or much the same, said with fewer features.
Expression plainer(const Program& program, const Expression& whole) {
  const Type& type = whole.type;
  return match(
      whole, [&](const Literal&) { return simplestValue(program, type); },
      [&](const Omitted&) { return simplestValue(program, type); },
      [&](const Unary& node) { return plainer(type, node); },
      [&](const Binary& node) { return plainer(type, node); },
      [&](const Member& node) {
        return Expression{type, Member{node.base, node.field}};
      },
      [&](const ArrayLiteral& node) {
        return Expression{type, ArrayLiteral{{node.elements.back()}}};
      },
      [&](const Reduce& node) {
        return applied(*node.combine, {*node.initial, firstOf(*node.array)});
      },
      [&](const Construct& node) {
        return Expression{type, Construct{type.nominal(), node.arguments}};
      },
      [&](const Apply& node) { return applied(*node.callee, node.arguments); },
      [&](const Call& node) {
        if (node.arguments.empty()) return whole;
        const Function* own = implementationOf(program, node.function, node.arguments[0].type);
        if (own == nullptr) return whole;
        Call direct{own->id, node.arguments, node.typeArguments};
        eraseAt(direct.typeArguments, 0);
        return Expression{type, direct};
      },
      [&](const auto&) { return whole; });
}

class ExpressionShrinks {
 public:
  // `owner` is null in the probe. `ordinal` counts the expressions of the program.
  ExpressionShrinks(Shrinker& shrinker, const Function* owner, const Expression& node,
                    std::size_t ordinal)
      : shrinker_(shrinker),
        owner_(owner),
        node_(node),
        ordinal_(ordinal),
        key_(node, owner != nullptr ? owner->id : FunctionId{}) {}

  void offerAll() {
    const Program& program = shrinker_.original;
    if (!node_.is<Literal>()) {
      replace("expression-to-literal", {}, [&] { return simplestValue(program, node_.type); });
    }
    replace("plainer-expression", {}, [&] { return plainer(program, node_); });
    walk(node_, [&](const Expression& part) {
      if (&part == &node_ || part.type != node_.type) return;
      replace("keep-operand", Key(part), [&] { return part; });
    });
    if (const auto* listed = node_.as<ArrayLiteral>()) {
      for (std::size_t i = 0; i < listed->elements.size(); ++i) {
        replace("remove-element", Key(i), [&] {
          ArrayLiteral fewer = *listed;
          eraseAt(fewer.elements, i);
          return Expression{node_.type, fewer};
        });
      }
    }
    if (node_.is<Call>() || node_.is<Apply>()) {
      replace("inline-call", {}, [&] {
        const Block body = inlined(program, node_);
        require(body.size() == 1 && body[0].is<Return>() && !isVoid(node_.type), "it only returns");
        return *expressionsOf(body[0]).front();
      });
    }
    if (owner_ == nullptr || node_.is<Literal>()) return;
    for (const Parameter& each : owner_->parameters) {
      if (each.type != node_.type) continue;
      replace("expression-to-parameter", Key(each.id), [&] { return refTo(each); });
    }
    if (owner_->id == program.root && !node_.is<VariableRef>()) offerForRoot();
  }

 private:
  Expression& in(Program& program) const {
    Expression* found = nullptr;
    std::size_t ordinal = 0;
    walkProgram(program, [&](Expression& each) {
      if (ordinal++ == ordinal_) found = &each;
    });
    return *found;
  }

  void replace(std::string_view name, Key detail, const std::function<Expression()>& make) {
    Expression replacement;
    try {
      replacement = make();
    } catch (const Invalid&) {
      return;
    }
    if (replacement == node_) return;
    shrinker_.offer(name, Key(key_, detail), [&](Program& program) { in(program) = replacement; });
  }

  // Nothing but the probe depends on the root's signature.
  void offerForRoot() {
    shrinker_.offer("expression-to-input", key_, [&](Program& program) {
      FreshIds ids(program);
      Function& root = functionIn(program, owner_->id);
      const Parameter input{ids.next<VariableId>(), node_.type, Passing::Value,
                            Context{program, root.generics}.conforms(node_.type)};
      in(program) = refTo(input);
      root.parameters.push_back(input);
      if (!program.probe) return;
      Probe& probe = *program.probe;
      std::vector<Type> parts = probe.function.type.parts();
      parts.insert(parts.end() - 1, node_.type);
      probe.function.type = probe.function.type.withParts(parts);
      probe.inputs.push_back(simplestValue(program, node_.type));
      if (!probe.driver.empty()) probe.driver.push_back({ids.next<GenericId>()});
    });
    shrinker_.offer("expression-to-result", key_, [&](Program& program) {
      Function& root = functionIn(program, owner_->id);
      root.result = node_.type;
      if (program.probe) program.probe->function.type.mutableParts().back() = node_.type;
      const Expression* wanted = &in(program);
      const auto holder = std::ranges::find_if(root.body, [&](const Statement& statement) {
        bool holds = false;
        for (const Expression* whole : expressionsOf(statement)) {
          walk(*whole, [&](const Expression& each) { holds |= &each == wanted; });
        }
        return holds;
      });
      root.body.insert(holder, Return{node_});
    });
  }

  Shrinker& shrinker_;
  const Function* owner_;
  const Expression& node_;
  std::size_t ordinal_;
  Key key_;
};

}  // namespace

void shrinkExpressions(Shrinker& shrinker) {
  std::size_t ordinal = 0;
  const auto visitor = [&](const Function* owner) {
    return [&, owner](const Expression& node) {
      ExpressionShrinks(shrinker, owner, node, ordinal++).offerAll();
    };
  };
  for (const Function& function : shrinker.original.functions) {
    walkFunction(function, visitor(&function));
  }
  walkProbe(shrinker.original, visitor(nullptr));
}

}  // namespace wrtcheck::generators::edits

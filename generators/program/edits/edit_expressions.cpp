#include <algorithm>

#include "generators/program/edits/editor.h"

namespace wrtcheck::generators::edits {
namespace {

// The same value, or much the same, said with fewer features.
Expression plainer(const Program& program, Expression node) {
  using enum Expression::Kind;
  switch (node.kind) {
    case Literal:
    case Omitted:
      return simplestValue(program, node.type);
    case Subtract:
    case Divide:
    case Minimum:
    case Maximum:
      return {Multiply, node.type, node.operands};
    case Less:
    case IsNil:
      return {Literal, node.type};
    case Index:
      return {Index, node.type, {node.operands[0], {Literal, {TypeKind::Int}}}};
    case KeyPath:
      return {Field, node.type, node.operands, node.id};
    case Some:
    case OptionalInit:
      return {Inject, node.type, node.operands};
    case Coalesce:
      return {Unwrap, node.type, {node.operands[0]}};
    case Array:
    case Repeating:
      return {Array, node.type, {node.operands.back()}};
    case Map:
    case PlainMap:
    case Reduce: {
      const Expression& array = node.operands[0];
      const Expression& function = node.operands.back();
      Expression once{Apply, function.type.parts.back(), {function}};
      if (node.is(Reduce)) once.operands.push_back(node.operands[1]);
      once.operands.push_back(
          array.is(Array)
              ? array.operands[0]
              : Expression{Index, array.type.parts[0], {array, {Literal, {TypeKind::Int}}}});
      if (function.is(Reference) && function.operands.empty()) {
        once = {Call,        once.type, {once.operands.begin() + 1, once.operands.end()},
                function.id, 0,         function.typeArguments};
      }
      return node.is(Reduce) ? once : Expression{Array, node.type, {once}};
    }
    case Construct:
      return {Construct, node.type, node.operands, node.type.id};
    case Apply: {
      Expression call = node.operands[0];
      if (!call.is(Reference)) return node;
      call.operands.insert(call.operands.end(), node.operands.begin() + 1, node.operands.end());
      return {Call, node.type, call.operands, call.id, 0, call.typeArguments};
    }
    case Call: {
      const Function* own = node.operands.empty()
                                ? nullptr
                                : implementationOf(program, node.id, node.operands[0].type);
      if (own == nullptr) return node;
      node.id = own->id;
      node.typeArguments.erase(node.typeArguments.begin());
      return node;
    }
    default:
      return node;
  }
}

class ExpressionEdits {
 public:
  // `owner` is null in the probe. `ordinal` counts the expressions of the program.
  ExpressionEdits(Editor& editor, const Function* owner, const Expression& node,
                  std::size_t ordinal)
      : editor_(editor), owner_(owner), node_(node), ordinal_(ordinal) {}

  void offerAll() {
    if (!node_.is(ExpressionKind::Literal)) {
      replace("literal", 0, [&] { return simplestValue(editor_.original, node_.type); });
    }
    replace("plainer", 0, [&] { return plainer(editor_.original, node_); });
    walk(node_, [&](const Expression& part) {
      if (&part != &node_ && part.type == node_.type)
        replace("part", hashOf(part), [&] { return part; });
    });
    if (node_.is(ExpressionKind::Call) || node_.is(ExpressionKind::Apply)) {
      replace("inline", 0, [&] {
        const Block body = inlined(editor_.original, node_);
        if (body.size() != 1 || !body[0].is(StatementKind::Return)) throw Invalid("it does more");
        return body[0].expressions.at(0);
      });
    }
    if (owner_ == nullptr || node_.is(ExpressionKind::Literal)) return;
    for (const Parameter& each : owner_->parameters) {
      if (each.type != node_.type) continue;
      replace("parameter", each.id, [&] {
        return Expression{ExpressionKind::Variable, each.type, {}, each.id};
      });
    }
    if (owner_->id == editor_.original.root && !node_.is(ExpressionKind::Variable)) offerForRoot();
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

  void replace(std::string_view name, std::uint64_t detail,
               const std::function<Expression()>& make) {
    const std::uint64_t subject = hashOf(node_) + (owner_ != nullptr ? owner_->id : 0);
    editor_.offer(name, subject, detail, [&](Program& program) { in(program) = make(); });
  }

  // Nothing but the probe depends on the root's signature.
  void offerForRoot() {
    editor_.offer("input", hashOf(node_), 0, [&](Program& program) {
      const Id id = unusedId(program);
      in(program) = {ExpressionKind::Variable, node_.type, {}, id};
      Function& root = functionIn(program, program.root);
      root.parameters.push_back(
          {id, node_.type, Passing::Value, Context{program, root.generics}.conforms(node_.type)});
      if (!program.probe) return;
      Probe& probe = *program.probe;
      probe.function.type.parts.insert(probe.function.type.parts.end() - 1, node_.type);
      probe.inputs.push_back(simplestValue(program, node_.type));
      if (!probe.driver.empty()) probe.driver.push_back({id + 1});
    });
    editor_.offer("result", hashOf(node_), 0, [&](Program& program) {
      Function& root = functionIn(program, program.root);
      root.result = node_.type;
      if (program.probe) program.probe->function.type.parts.back() = node_.type;
      const Expression* wanted = &in(program);
      const auto holder = std::ranges::find_if(root.body, [&](const Statement& statement) {
        bool holds = false;
        for (const Expression& whole : statement.expressions) {
          walk(whole, [&](const Expression& each) { holds |= &each == wanted; });
        }
        return holds;
      });
      root.body.insert(holder, {StatementKind::Return, {node_}});
    });
  }

  Editor& editor_;
  const Function* owner_;
  const Expression& node_;
  std::size_t ordinal_;
};

}  // namespace

void editExpressions(Editor& editor) {
  std::size_t ordinal = 0;
  const auto visitor = [&](const Function* owner) {
    return [&, owner](const Expression& node) {
      ExpressionEdits(editor, owner, node, ordinal++).offerAll();
    };
  };
  for (const Function& function : editor.original.functions)
    walkFunction(function, visitor(&function));
  walkProbe(editor.original, visitor(nullptr));
}

}  // namespace wrtcheck::generators::edits

#include <algorithm>

#include "generators/program/edits/editor.h"

namespace wrtcheck::generators::edits {
namespace {

// What an assignment leaves in its place.
Expression assigned(const Statement& node) {
  using enum Statement::Kind;
  if (node.is(Assign)) return node.expressions[1];
  const Type& type = node.expressions[0].type;
  if (node.is(Append)) {
    return {ExpressionKind::Concatenate,
            type,
            {node.expressions[0], {ExpressionKind::Array, type, {node.expressions[1]}}}};
  }
  return {type.is(TypeKind::Array) ? ExpressionKind::Concatenate
          : node.is(AddAssign)     ? ExpressionKind::Add
                                   : ExpressionKind::Multiply,
          type, node.expressions};
}

Statement plainer(Statement node) {
  using enum Statement::Kind;
  if (node.kind > Assign && node.kind < Swap)
    return {Assign, {node.expressions[0], assigned(node)}};
  if (node.is(While)) node.expressions.resize(1);
  if (node.is(Guard) || node.is(GuardLet)) return node;
  if (node.is(Switch) || node.is(Match)) {
    return {If,
            {{ExpressionKind::Literal, {TypeKind::Bool}, {}, 0, 1}},
            {},
            {node.blocks[0], node.blocks[1]}};
  }
  node.kind = node.is(Var)                        ? Let
              : node.is(Swap)                     ? Assign
              : node.is(SwitchOptional)           ? IfLet
              : node.is(While) || node.is(Repeat) ? For
              : node.is(Continue)                 ? Break
                                                  : node.kind;
  return node;
}

class StatementEdits {
 public:
  // `ordinal` counts the blocks of the function.
  StatementEdits(Editor& editor, Id owner, std::size_t ordinal, const Block& block,
                 std::size_t position)
      : editor_(editor),
        owner_(owner),
        ordinal_(ordinal),
        block_(block),
        position_(position),
        node_(block[position]) {}

  void offerAll() {
    using enum Statement::Kind;
    replace("remove", 0, {});
    replace("plainer", 0, {plainer(node_)});
    const bool binds = !node_.variables.empty();
    if (binds && node_.blocks.size() < 2) {
      replace("forget", 0, {}, [&](Program& program, std::size_t i) {
        return simplestValue(program, node_.variables[i].type);
      });
      replace("substitute", 0, {}, [&](Program&, std::size_t i) { return source(i); });
    }
    if (node_.kind <= Var) replace("discard", 0, {{Evaluate, node_.expressions}});
    for (std::size_t i = 0; i < node_.blocks.size(); ++i) {
      replace("unnest", i, node_.blocks[i], [&](Program& program, std::size_t j) {
        return simplestValue(program, node_.variables[j].type);
      });
      if (binds)
        replace("unwrap", i, node_.blocks[i], [&](Program&, std::size_t j) { return source(j); });
    }
    if (node_.is(Guard) || node_.is(GuardLet)) offerAsIf();
    if (node_.kind >= Assign && node_.kind < Swap &&
        node_.expressions[0].is(ExpressionKind::Variable))
      offerAsConstant();
    if (!node_.expressions.empty()) offerInlining();
  }

 private:
  using Values = std::function<Expression(Program&, std::size_t)>;

  Block& in(Program& program) const {
    Block* found = nullptr;
    std::size_t ordinal = 0;
    walkBlocks(functionIn(program, owner_).body, [&](Block& each) {
      if (ordinal++ == ordinal_) found = &each;
    });
    return *found;
  }

  [[nodiscard]] Block rest() const {
    return {block_.begin() + static_cast<std::ptrdiff_t>(position_) + 1, block_.end()};
  }

  // Where a variable of the statement gets its value from.
  [[nodiscard]] Expression source(std::size_t index) const {
    const Expression& whole = node_.expressions[0];
    const Type& type = node_.variables[index].type;
    if (node_.kind > StatementKind::Var) return {ExpressionKind::Unwrap, type, {whole}};
    if (node_.variables.size() == 1) return whole;
    return {ExpressionKind::Element, type, {whole}, static_cast<Id>(index)};
  }

  void replace(std::string_view name, std::uint64_t detail, const Block& statements,
               const Values& values = {}) {
    editor_.offer(name, hashOf(node_) + owner_, detail, [&](Program& program) {
      Block& block = in(program);
      const auto at = block.erase(block.begin() + static_cast<std::ptrdiff_t>(position_));
      block.insert(at, statements.begin(), statements.end());
      for (std::size_t i = 0; values && i < node_.variables.size(); ++i) {
        replaceVariable(program, node_.variables[i].id, values(program, i));
      }
    });
  }

  void replaceTail(std::string_view name, const std::function<Block(const Program&)>& make) {
    editor_.offer(name, hashOf(node_) + owner_, 0, [&](Program& program) {
      const Block tail = make(program);
      Block& block = in(program);
      block.resize(position_);
      block.insert(block.end(), tail.begin(), tail.end());
    });
  }

  void offerAsIf() {
    replaceTail("if", [&](const Program&) {
      const StatementKind kind =
          node_.is(StatementKind::Guard) ? StatementKind::If : StatementKind::IfLet;
      Block tail{{kind, node_.expressions, node_.variables, {rest(), {}}}};
      tail.insert(tail.end(), node_.blocks[0].begin(), node_.blocks[0].end());
      return tail;
    });
  }

  void offerAsConstant() {
    replaceTail("constant", [&](const Program&) {
      Block tail = rest();
      replaceVariable(tail, node_.expressions[0].id, assigned(node_));
      return tail;
    });
  }

  // Of a call with more to its body than a result.
  void offerInlining() {
    std::size_t count = 0;
    walk(node_.expressions.back(), [&](const Expression& call) {
      const std::size_t ordinal = count++;
      if (!call.is(ExpressionKind::Call) && !call.is(ExpressionKind::Apply)) return;
      Block body;
      try {
        body = inlined(editor_.original, call);
      } catch (const Invalid&) {
        return;
      }
      if (!isVoid(call.type)) {
        if (body.size() < 2 || !body.back().is(StatementKind::Return)) return;
        const Expression result = body.back().expressions[0];
        body.back() = node_;
        Expression* found = nullptr;
        std::size_t seen = 0;
        walk(body.back().expressions.back(), [&](Expression& each) {
          if (seen++ == ordinal) found = &each;
        });
        *found = result;
      }
      replace("inline", hashOf(call), body);
    });
  }

  Editor& editor_;
  Id owner_;
  std::size_t ordinal_;
  const Block& block_;
  std::size_t position_;
  const Statement& node_;
};

}  // namespace

void editStatements(Editor& editor) {
  for (const Function& function : editor.original.functions) {
    std::size_t ordinal = 0;
    walkBlocks(function.body, [&](const Block& block) {
      for (std::size_t i = 0; i < block.size(); ++i)
        StatementEdits(editor, function.id, ordinal, block, i).offerAll();
      ++ordinal;
    });
  }
}

}  // namespace wrtcheck::generators::edits

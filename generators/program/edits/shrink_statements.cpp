#include <algorithm>

#include "generators/program/edits/shrinker.h"

namespace wrtcheck::generators::edits {
namespace {

// A statement that does much the same with fewer features.
Statement plainer(Statement statement) {
  if (auto* binding = statement.as<Binding>()) {
    binding->keyword = Binding::Keyword::Let;
  } else if (auto* update = statement.as<Update>()) {
    if (update->op != UpdateOp::Swap) update->value = assignedBy(*update);
    update->op = UpdateOp::Assign;
  } else if (auto* loop = statement.as<Loop>()) {
    if (loop->form != LoopForm::ForEach) loop->form = LoopForm::For;
    loop->condition.reset();
  } else if (const auto* choice = statement.as<Switch>(); choice && choice->arms.size() > 1) {
    const std::vector<Switch::Arm>& arms = choice->arms;
    if (choice->subject.type.is(TypeKind::Optional)) {
      return If{choice->subject, arms[0].body, arms[1].body, arms[0].payload};
    }
    return If{literalOf(TypeKind::Bool, 1), arms[0].body, arms[1].body};
  } else if (statement.is(JumpKind::Continue)) {
    return Jump{JumpKind::Break};
  }
  return statement;
}

class StatementShrinks {
 public:
  // `ordinal` counts the blocks of the function.
  StatementShrinks(Shrinker& shrinker, FunctionId owner, std::size_t ordinal, const Block& block,
                   std::size_t position)
      : shrinker_(shrinker),
        owner_(owner),
        ordinal_(ordinal),
        block_(block),
        position_(position),
        node_(block[position]),
        variables_(variablesOf(node_)) {}

  void offerAll() {
    const Values simplest = [&](std::size_t i) {
      return simplestValue(shrinker_.original, variables_[i]->type);
    };
    const Values sources = [&](std::size_t i) { return source(i); };
    const std::vector<const Block*> blocks = blocksOf(node_);
    replace("remove-statement", {}, {});
    replace("plainer-statement", {}, {plainer(node_)});
    if (!variables_.empty() && blocks.size() < 2) {
      replace("variable-to-literal", {}, {}, simplest);
      replace("inline-variable", {}, {}, sources);
    }
    if (const auto* binding = node_.as<Binding>()) {
      replace("discard-value", {}, {Evaluate{binding->value}});
    }
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      replace("keep-block", Key(i), *blocks[i], simplest);
      if (!variables_.empty()) replace("force-unwrap", Key(i), *blocks[i], sources);
    }
    if (const auto* loop = node_.as<Loop>(); loop != nullptr && loop->condition) {
      replace("remove-loop-condition", {},
              {Loop{loop->form, loop->variable, loop->over, loop->body}});
    }
    if (const auto* choice = node_.as<Switch>()) offerFewerCases(*choice);
    if (const auto* guard = node_.as<Guard>()) offerAsIf(*guard);
    if (const auto* update = node_.as<Update>()) offerAsConstant(*update);
    offerInlining();
  }

 private:
  using Values = std::function<Expression(std::size_t)>;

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
    const Expression& whole = *expressionsOf(node_).front();
    const Type& type = variables_[index]->type;
    if (!node_.is<Binding>()) return unaryOf(UnaryOp::Unwrap, type, whole);
    if (variables_.size() == 1) return whole;
    return {type, Element{whole, index}};
  }

  // `values` stand in for the variables that the statement has declared.
  void replace(std::string_view name, Key detail, const Block& statements,
               const Values& values = {}) {
    shrinker_.offer(name, Key(node_, owner_, detail), [&](Program& program) {
      Block& block = in(program);
      const auto at = block.erase(block.begin() + static_cast<std::ptrdiff_t>(position_));
      block.insert(at, statements.begin(), statements.end());
      for (std::size_t i = 0; values && i < variables_.size(); ++i) {
        replaceVariable(program, variables_[i]->id, values(i));
      }
    });
  }

  void replaceTail(std::string_view name, const std::function<Block()>& make) {
    shrinker_.offer(name, Key(node_, owner_), [&](Program& program) {
      const Block tail = make();
      Block& block = in(program);
      block.resize(position_);
      block.insert(block.end(), tail.begin(), tail.end());
    });
  }

  void offerFewerCases(const Switch& choice) {
    if (!choice.subject.type.is(TypeKind::Int)) return;
    for (std::size_t i = 0; i < choice.arms.size(); ++i) {
      Switch fewer = choice;
      eraseAt(fewer.arms, i);
      replace("remove-switch-case", Key(i), {fewer});
    }
  }

  void offerAsIf(const Guard& guard) {
    replaceTail("guard-to-if", [&] {
      Block tail{If{guard.condition, rest(), {}, guard.unwrapped}};
      tail.insert(tail.end(), guard.otherwise.begin(), guard.otherwise.end());
      return tail;
    });
  }

  void offerAsConstant(const Update& update) {
    const auto* target = update.target.as<VariableRef>();
    if (target == nullptr) return;
    replaceTail("inline-assignment", [&] {
      Block tail = rest();
      replaceVariable(tail, target->variable, assignedBy(update));
      return tail;
    });
  }

  // Of a call with more to its body than a result.
  void offerInlining() {
    const std::vector<const Expression*> expressions = expressionsOf(node_);
    if (expressions.empty()) return;
    std::size_t count = 0;
    walk(*expressions.back(), [&](const Expression& call) {
      const std::size_t ordinal = count++;
      if (!call.is<Call>() && !call.is<Apply>()) return;
      Block body;
      try {
        body = inlined(shrinker_.original, call);
      } catch (const Invalid&) {
        return;
      }
      if (!isVoid(call.type)) {
        if (body.size() < 2 || !body.back().is<Return>()) return;
        const Expression result = *expressionsOf(body.back()).front();
        body.back() = node_;
        Expression* found = nullptr;
        std::size_t seen = 0;
        walk(*expressionsOf(body.back()).back(), [&](Expression& each) {
          if (seen++ == ordinal) found = &each;
        });
        *found = result;
      }
      replace("inline-body", Key(call), body);
    });
  }

  Shrinker& shrinker_;
  FunctionId owner_;
  std::size_t ordinal_;
  const Block& block_;
  std::size_t position_;
  const Statement& node_;
  std::vector<const Variable*> variables_;
};

bool isUsed(const Program& program, VariableId variable) {
  bool used = false;
  walkProgram(program, [&](const Expression& each) { used |= each.is(variable); });
  return used;
}

// Leaves the statements before `first` and from `last` on, a final exit, and what these need.
void removeStatements(Program& program, Block& body, std::size_t first, std::size_t last) {
  last = std::min(last, body.size() - (alwaysExits(body) ? 1 : 0));
  while (last-- > first) {
    const Statement removed = body[last];
    eraseAt(body, last);
    for (const Variable* each : variablesOf(removed)) {
      if (!removed.is<Binding>() && !removed.is<Guard>()) break;
      if (isUsed(program, each->id)) {
        body.insert(body.begin() + static_cast<std::ptrdiff_t>(last), removed);
        break;
      }
    }
  }
}

// Each of these saves several rounds of compiling where it holds.
void shrinkBody(Shrinker& shrinker, const Function& function) {
  const auto offer = [&](std::string_view name,
                         const std::function<void(Program&, Block&)>& change) {
    shrinker.offer(name, Key(function.id), [&](Program& program) {
      change(program, functionIn(program, function.id).body);
    });
  };
  const std::size_t count = function.body.size();
  if (count < 2) return;
  offer("return-literal", [&](Program& program, Block& body) {
    body = {Return{simplestValue(program, function.result)}};
  });
  for (const Parameter& each : function.parameters) {
    if (each.type != function.result) continue;
    shrinker.offer("return-parameter", Key(function.id, each.id), [&](Program& program) {
      functionIn(program, function.id).body = {Return{refTo(each)}};
    });
  }
  offer("remove-statements",
        [&](Program& program, Block& body) { removeStatements(program, body, 0, count); });
  offer("remove-first-statements",
        [&](Program& program, Block& body) { removeStatements(program, body, 0, count / 2); });
  offer("remove-last-statements",
        [&](Program& program, Block& body) { removeStatements(program, body, count / 2, count); });
}

}  // namespace

void shrinkStatements(Shrinker& shrinker) {
  for (const Function& function : shrinker.original.functions) {
    shrinkBody(shrinker, function);
    std::size_t ordinal = 0;
    walkBlocks(function.body, [&](const Block& block) {
      for (std::size_t i = 0; i < block.size(); ++i) {
        StatementShrinks(shrinker, function.id, ordinal, block, i).offerAll();
      }
      ++ordinal;
    });
  }
}

}  // namespace wrtcheck::generators::edits

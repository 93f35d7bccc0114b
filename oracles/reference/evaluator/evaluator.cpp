#include "oracles/reference/evaluator/evaluator.h"

#include <algorithm>
#include <utility>

#include "model/program/leaves.h"
#include "oracles/reference/evaluator/value.h"

namespace wrtcheck::reference {
namespace {

using namespace program;

constexpr unsigned mostSteps = 20'000;
constexpr unsigned deepestCall = 40;

enum class Flow : std::uint8_t { Next, Break, Continue, Return };
struct Thrown {};

class Evaluator {
 public:
  explicit Evaluator(const Program& program) : program_(program), leaves_(leavesOf(program)) {}

  Evaluation run(const Probe& probe) {
    std::vector<Value> inputs = values(probe.inputs);
    const Dual result = apply(value(probe.function), inputs).number;
    const Dual seeded = result * (takesSeed(probe) ? probe.seed : 1);
    Evaluation evaluation{result.value()};
    for (std::size_t i = 0; i < leaves_.size(); ++i)
      evaluation.partials.push_back(seeded.partial(i));
    return evaluation;
  }

 private:
  // Runs `action`, and then `cleanUp` even if Swift code has thrown.
  template <class Action, class CleanUp>
  static auto finally(const Action& action, const CleanUp& cleanUp) {
    std::optional<decltype(action())> result;
    try {
      result = action();
    } catch (const Thrown&) {
      result.reset();
    }
    cleanUp();
    if (!result) throw Thrown{};
    return *std::move(result);
  }

  void bind(Id id, Value value) { scope_[id] = std::make_shared<Value>(std::move(value)); }

  // Leaves the last values of the parameters in `arguments`.
  Value invoke(const Function& function, std::vector<Value>& arguments, Environment captures = {}) {
    if (++depth_ > deepestCall) throw Discarded("too long");
    Environment caller = std::exchange(scope_, std::move(captures));
    Value callersResult = std::move(result_);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      bind(function.parameters[i].id, arguments[i]);
    return finally(
        [&] {
          block(function.body);
          return result_;
        },
        [&] {
          for (std::size_t i = 0; i < arguments.size(); ++i) {
            arguments[i] = *scope_.at(function.parameters[i].id);
          }
          scope_ = std::move(caller);
          result_ = std::move(callersResult);
          --depth_;
        });
  }

  [[nodiscard]] const Function& dispatch(Id member, const std::vector<Value>& arguments) const {
    const Function* own =
        arguments.empty() ? nullptr : implementationOf(program_, member, arguments[0].type);
    return own != nullptr ? *own : functionOf(program_, member);
  }

  Value apply(const Value& callee, std::vector<Value>& arguments) {
    const std::size_t bound = callee.parts.size();
    arguments.insert(arguments.begin(), callee.parts.begin(), callee.parts.end());
    const Function& function = dispatch(callee.id, arguments);
    for (std::size_t i = bound; i < arguments.size(); ++i) {
      const Type& declared = function.parameters[i].type;
      if (declared == Type{TypeKind::Optional, {bare(callee.type.parts[i - bound])}}) {
        arguments[i] = {declared, {}, {arguments[i]}};
      }
    }
    return finally(
        [&] {
          return invoke(function, arguments, callee.captures ? *callee.captures : Environment{});
        },
        [&] { arguments.erase(arguments.begin(), arguments.begin() + std::ssize(callee.parts)); });
  }

  // Swift reads what is `inout` only after it has evaluated the other arguments.
  template <class Run>
  Value pass(const std::vector<const Expression*>& operands, const std::vector<bool>& inout,
             const Run& run) {
    std::vector<Value> arguments(operands.size());
    for (const bool late : {false, true}) {
      for (std::size_t i = 0; i < operands.size(); ++i) {
        if (inout[i] == late) arguments[i] = late ? load(*operands[i]) : value(*operands[i]);
      }
    }
    return finally([&] { return run(arguments); },
                   [&] {
                     for (std::size_t i = 0; i < operands.size(); ++i) {
                       if (inout[i]) store(*operands[i], arguments[i]);
                     }
                   });
  }

  Value call(const Expression& node) {
    const Function& declared = functionOf(program_, node.id);
    std::vector<const Expression*> operands;
    std::vector<bool> inout;
    for (const Parameter& parameter : declared.parameters) {
      const Expression& given = node.operands[operands.size()];
      operands.push_back(given.is(ExpressionKind::Omitted) ? &*parameter.fallback : &given);
      inout.push_back(parameter.passing == Passing::Inout);
    }
    return pass(operands, inout, [&](std::vector<Value>& arguments) {
      if (declared.role == Role::Local)
        return invoke(declared, arguments, *scope_.at(node.id)->captures);
      return invoke(node.is(ExpressionKind::SuperCall) ? declared : dispatch(node.id, arguments),
                    arguments);
    });
  }

  Value application(const Expression& node) {
    const Value callee = value(node.operands[0]);
    std::vector<const Expression*> operands;
    std::vector<bool> inout;
    for (std::size_t i = 1; i < node.operands.size(); ++i) {
      operands.push_back(&node.operands[i]);
      inout.push_back(node.operands[0].type.parts[i - 1].is(TypeKind::Inout));
    }
    return pass(operands, inout,
                [&](std::vector<Value>& arguments) { return apply(callee, arguments); });
  }

  Value fold(const Expression& node) {
    const std::vector<Value> operands = values(node.operands);
    const bool reduces = node.is(ExpressionKind::Reduce);
    Value result = reduces ? operands[1] : Value{node.type};
    for (const Value& element : operands[0].parts) {
      std::vector<Value> arguments = reduces ? std::vector{result, element} : std::vector{element};
      (reduces ? result : result.parts.emplace_back()) = apply(operands.back(), arguments);
    }
    return result;
  }

  Value attempt(const Expression& node) {
    try {
      const Value result = value(node.operands[0]);
      return node.is(ExpressionKind::ForcedTry) ? result : Value{node.type, {}, {result}};
    } catch (const Thrown&) {
      if (node.is(ExpressionKind::ForcedTry)) throw Discarded("traps");
      return {node.type};
    }
  }

  std::vector<Value> values(const std::vector<Expression>& nodes) {
    std::vector<Value> results;
    results.reserve(nodes.size());
    for (const Expression& each : nodes) results.push_back(value(each));
    return results;
  }

  bool holds(const Expression& condition) { return value(condition).number.value() != 0; }

  Value value(const Expression& node) {
    using enum Expression::Kind;
    if (++steps_ > mostSteps) throw Discarded("too long");
    switch (node.kind) {
      case Literal: {
        const auto leaf = std::ranges::find(leaves_, &node, &Leaf::literal);
        if (leaf == leaves_.end()) return {node.type, node.number};
        return {node.type,
                Dual::input(node.number, static_cast<std::size_t>(leaf - leaves_.begin()))};
      }
      case Variable:
        return *scope_.at(node.id);
      case And:
        return holds(node.operands[0]) ? value(node.operands[1]) : Value{node.type};
      case Ternary:
        return value(node.operands[holds(node.operands[0]) ? 1 : 2]);
      case Coalesce: {
        const Value optional = value(node.operands[0]);
        return optional.parts.empty() ? value(node.operands[1]) : optional.parts[0];
      }
      case Map:
      case PlainMap:
      case Reduce:
        return fold(node);
      case Call:
      case SuperCall:
        return call(node);
      case Apply:
        return application(node);
      case Closure:
        return {node.type, {}, {}, node.id, std::make_shared<Environment>(scope_)};
      case Reference:
        return {node.type,
                {},
                values(node.operands),
                node.id,
                scope_.contains(node.id) ? scope_.at(node.id)->captures : nullptr};
      case Try:
        return value(node.operands[0]);
      case ForcedTry:
      case OptionalTry:
        return attempt(node);
      default:
        return operate(program_, node, values(node.operands));
    }
  }

  std::vector<Value> operandsOf(const Expression& place) {
    std::vector<Value> operands{load(place.operands[0])};
    for (std::size_t i = 1; i < place.operands.size(); ++i)
      operands.push_back(value(place.operands[i]));
    return operands;
  }

  // The value that a change starts from. With `_modify`, that is not the getter's.
  Value load(const Expression& place) {
    if (place.is(ExpressionKind::Variable)) return value(place);
    std::vector<Value> operands = operandsOf(place);
    if (!place.is(ExpressionKind::Call)) return operate(program_, place, std::move(operands));
    Function accessor = *setterOf(program_, place.id);
    if (accessor.role != Role::Modify) return invoke(dispatch(place.id, operands), operands);
    accessor.body = {{StatementKind::Return, {accessor.body[0].expressions[0]}}};
    return invoke(accessor, operands);
  }

  void store(const Expression& place, Value changed) {
    if (place.is(ExpressionKind::Variable)) {
      *scope_.at(place.id) = std::move(changed);
      return;
    }
    std::vector<Value> operands = operandsOf(place);
    if (place.is(ExpressionKind::Call)) {
      operands.push_back(std::move(changed));
      invoke(*setterOf(program_, place.id), operands);
    } else {
      const double index = place.is(ExpressionKind::Index) ? operands[1].number.value() : 0;
      partOf(program_, place, operands[0], index) = std::move(changed);
      if (operands[0].changes) operands[0].changesSeen = ++*operands[0].changes;
    }
    // To change an object is not to assign to what holds it, and a setter would tell.
    for (const Expression* outer = place.operands.data();
         isClass(program_, place.operands[0].type) && !outer->operands.empty();
         outer = outer->operands.data()) {
      if (outer->is(ExpressionKind::Call)) throw Discarded("aliased");
    }
    store(place.operands[0], operands[0]);
  }

  void update(const Statement& node) {
    using enum Statement::Kind;
    const Expression& target = node.expressions[0];
    const Value given = value(node.expressions[1]);
    if (node.is(Assign)) return store(target, given);
    const Value old = load(target);
    if (node.is(Swap)) {
      store(node.expressions[1], old);
      return store(target, given);
    }
    store(target, combine(node.is(SubtractAssign)   ? ExpressionKind::Subtract
                          : node.is(MultiplyAssign) ? ExpressionKind::Multiply
                          : node.is(DivideAssign)   ? ExpressionKind::Divide
                                                    : ExpressionKind::Add,
                          old, node.is(Append) ? Value{old.type, {}, {given}} : given));
  }

  Flow branch(const Statement& node) {
    const Value subject = value(node.expressions[0]);
    std::size_t taken = 0;
    if (node.is(StatementKind::Match)) {
      taken = positionOf(nominalOf(program_, subject.type.id), subject.id);
    } else if (node.is(StatementKind::Switch)) {
      const double number = subject.number.value();
      taken = node.blocks.size() - 1;
      if (number >= 0) taken = std::min(taken, static_cast<std::size_t>(number));
    } else {
      taken =
          (node.variables.empty() ? subject.number.value() != 0 : !subject.parts.empty()) ? 0 : 1;
    }
    if (taken < node.variables.size()) bind(node.variables[taken].id, subject.parts[0]);
    if (!node.is(StatementKind::Guard) && !node.is(StatementKind::GuardLet)) {
      return block(node.blocks[taken]);
    }
    return taken == 0 ? Flow::Next : block(node.blocks[0]);
  }

  Flow loop(const Statement& node) {
    const Value over = value(node.expressions[0]);
    const bool elements = node.is(StatementKind::ForEach);
    const int count =
        static_cast<int>(elements ? static_cast<double>(over.parts.size()) : over.number.value());
    if (count < 0 && node.is(StatementKind::For)) throw Discarded("traps");
    const Id variable = node.variables[0].id;
    const bool down = node.is(StatementKind::While) || node.is(StatementKind::Repeat);
    bind(variable, {});
    for (int i = 0; i < count || (i == 0 && node.is(StatementKind::Repeat)); ++i) {
      if (node.expressions.size() > 1 && !holds(node.expressions[1])) break;
      // A closure shares the one variable of a countdown, and has its own of a `for` loop.
      if (!down) bind(variable, {});
      *scope_.at(variable) = elements ? over.parts[static_cast<std::size_t>(i)]
                                      : Value{{TypeKind::Int}, down ? count - 1 - i : i};
      const Flow flow = block(node.blocks[0]);
      if (flow == Flow::Return) return flow;
      if (flow == Flow::Break) break;
    }
    return Flow::Next;
  }

  Flow statement(const Statement& node) {
    using enum Statement::Kind;
    if (node.kind <= Var) {
      const Value whole = value(node.expressions[0]);
      for (std::size_t i = 0; i < node.variables.size(); ++i) {
        bind(node.variables[i].id, node.variables.size() == 1 ? whole : whole.parts[i]);
      }
    } else if (node.kind <= Swap) {
      update(node);
    } else if (node.is(Evaluate)) {
      value(node.expressions[0]);
    } else if (node.kind <= Match) {
      return branch(node);
    } else if (node.kind <= ForEach) {
      return loop(node);
    } else if (node.kind <= Continue) {
      return node.is(Break) ? Flow::Break : Flow::Continue;
    } else if (node.is(Return)) {
      result_ = node.expressions.empty() ? Value{} : value(node.expressions[0]);
      return Flow::Return;
    } else if (node.is(Throw)) {
      throw Thrown{};
    } else if (node.is(Trap)) {
      throw Discarded("traps");
    } else if (node.is(Local)) {
      bind(node.function, {.captures = std::make_shared<Environment>(scope_)});
    } else {
      try {
        return block(node.blocks[0]);
      } catch (const Thrown&) {
        return block(node.blocks[1]);
      }
    }
    return Flow::Next;
  }

  Flow block(const Block& statements, std::size_t first = 0) {
    for (std::size_t i = first; i < statements.size(); ++i) {
      if (statements[i].is(StatementKind::Defer)) {
        return finally([&] { return block(statements, i + 1); },
                       [&] { block(statements[i].blocks[0]); });
      }
      if (const Flow flow = statement(statements[i]); flow != Flow::Next) return flow;
    }
    return Flow::Next;
  }

  const Program& program_;
  std::vector<Leaf> leaves_;
  Environment scope_;
  Value result_;
  unsigned steps_ = 0;
  unsigned depth_ = 0;
};

}  // namespace

Evaluation evaluate(const program::Program& program) {
  if (!program.probe) return {};
  return Evaluator(program).run(*program.probe);
}

}  // namespace wrtcheck::reference

#include "oracles/reference/evaluator/evaluator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/program/leaves.h"
#include "model/program/walk.h"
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
  explicit Evaluator(const Program& program)
      : program_(program),
        leaves_(leavesOf(program)),
        arithmetic_(usesMath(program) ? Dual::Arithmetic::Rounded : Dual::Arithmetic::Exact) {}

  Evaluation run(const Probe& probe) {
    std::vector<Value> inputs;
    for (const Expression& input : probe.inputs) inputs.push_back(value(input));
    const Dual result = weighted(cotangentOf(program_, probe.function.type.result()),
                                 apply(value(probe.function), inputs));
    const Dual seeded = result * (takesSeed(probe) ? probe.seed : 1);
    Evaluation evaluation{printsValue(probe) ? printed(result) : result.value()};
    Dual along;
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      Dual number = seeded.partial(i, steps_);
      // The second term is zero. Its partials have the products that a differential forms.
      if (probe.op == Probe::Operator::Differential)
        along = along + number * number + withoutValue(seeded) * number;
      for (const Probe::Step step : probe.steps) number = after(step, number);
      if (probe.moves) number = number + leaves_[i].literal->get<Literal>().number;
      evaluation.partials.push_back(printed(number));
    }
    if (probe.op == Probe::Operator::Differential) evaluation.along = printed(along);
    return evaluation;
  }

 private:
  static Dual withoutValue(const Dual& number) { return number.through({0, 0}, {1, 0}); }

  static Dual after(Probe::Step step, const Dual& tangent) {
    if (step == Probe::Step::SubtractFromZero) return tangent * -1;
    if (step == Probe::Step::SubtractTwice) return tangent - (tangent + tangent);
    return step == Probe::Step::AddSelf ? tangent + tangent : tangent;
  }

  [[nodiscard]] double printed(const Dual& number) const {
    if (arithmetic_ == Dual::Arithmetic::Exact) return number.value();
    const auto coarse = [](double exact) { return std::round(exact / resolution) * resolution; };
    if (coarse(number.value() - number.error()) != coarse(number.value() + number.error()))
      throw Discarded("inexact");
    return coarse(number.value());
  }

  [[nodiscard]] Dual weighted(const Cotangent& seed, const Value& result) const {
    if (isScalar(seed.type)) return seed.weight == 1 ? result.number : result.number * seed.weight;
    const bool hasFields = seed.type.is(TypeKind::Nominal);
    if (result.changes && *result.changes != result.changesSeen) throw Discarded("aliased");
    if (!hasFields && result.parts.size() != seed.parts.size())
      throw Discarded("of another shape than its seed");
    Dual sum;
    for (std::size_t i = 0; i < seed.parts.size(); ++i) {
      const Cotangent& part = seed.parts[i];
      sum = sum +
            weighted(part,
                     result.parts[hasFields ? positionOf(nominalOf(program_, seed.type.nominal()),
                                                         part.field)
                                            : i]);
    }
    return sum;
  }

  Value innerGradient(const Expression& node) {
    const std::vector<Value> operands = operandValues(node);
    const Dual& point = operands[1].number;
    // An input of its own has the products of this derivative checked for exactness too.
    std::vector arguments{
        Value{node.type, (point + Dual::input(0, leaves_.size())).asInnerInput()}};
    const Dual slope = apply(operands[0], arguments).number.innerDerivative();
    return {node.type, slope};
  }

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

  void bind(Environment::key_type id, Value value) {
    scope_[id] = std::make_shared<Value>(std::move(value));
  }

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

  [[nodiscard]] const Function& dispatch(FunctionId member,
                                         const std::vector<Value>& arguments) const {
    const Function* own =
        arguments.empty() ? nullptr : implementationOf(program_, member, arguments[0].type);
    return own != nullptr ? *own : functionOf(program_, member);
  }

  Value apply(const Value& callee, std::vector<Value>& arguments) {
    const std::size_t bound = callee.parts.size();
    arguments.insert(arguments.begin(), callee.parts.begin(), callee.parts.end());
    const Function& function = dispatch(callee.function, arguments);
    for (std::size_t i = bound; i < arguments.size(); ++i) {
      const Type& declared = function.parameters[i].type;
      if (declared == optionalOf(bare(callee.type.parameters()[i - bound]))) {
        arguments[i] = {declared, {}, {arguments[i]}};
      }
    }
    return finally(
        [&] {
          return invoke(function, arguments, callee.captures ? *callee.captures : Environment{});
        },
        [&] { arguments.erase(arguments.begin(), arguments.begin() + std::ssize(callee.parts)); });
  }

  struct Argument {
    const Expression* expression;
    bool inout;
  };

  // Swift reads what is `inout` only after it has evaluated the other arguments.
  template <class Run>
  Value pass(const std::vector<Argument>& given, const Run& run) {
    std::vector<Value> arguments(given.size());
    for (const bool late : {false, true}) {
      for (std::size_t i = 0; i < given.size(); ++i) {
        if (given[i].inout != late) continue;
        arguments[i] = late ? load(*given[i].expression) : value(*given[i].expression);
      }
    }
    return finally([&] { return run(arguments); },
                   [&] {
                     for (std::size_t i = 0; i < given.size(); ++i) {
                       if (given[i].inout) store(*given[i].expression, arguments[i]);
                     }
                   });
  }

  Value call(const Call& node) {
    const Function& declared = functionOf(program_, node.function);
    std::vector<Argument> given;
    for (const Parameter& parameter : declared.parameters) {
      const Expression& argument = node.arguments[given.size()];
      const bool omitted = argument.is<Omitted>() && parameter.fallback;
      given.push_back(
          {omitted ? &*parameter.fallback : &argument, parameter.passing == Passing::Inout});
    }
    return pass(given, [&](std::vector<Value>& arguments) {
      if (declared.role == Role::Local) {
        return invoke(declared, arguments, *scope_.at(node.function)->captures);
      }
      return invoke(node.viaSuper ? declared : dispatch(node.function, arguments), arguments);
    });
  }

  Value application(const Apply& node) {
    const Value callee = value(*node.callee);
    std::vector<Argument> given;
    for (const Type& parameter : node.callee->type.parameters()) {
      given.push_back({&node.arguments[given.size()], parameter.is(TypeKind::Inout)});
    }
    return pass(given, [&](std::vector<Value>& arguments) { return apply(callee, arguments); });
  }

  // A map or a reduction.
  Value fold(const Expression& node) {
    const std::vector<Value> operands = operandValues(node);
    const bool reduces = node.is<Reduce>();
    Value result = reduces ? operands[1] : Value{node.type};
    for (const Value& element : operands[0].parts) {
      std::vector<Value> arguments = reduces ? std::vector{result, element} : std::vector{element};
      (reduces ? result : result.parts.emplace_back()) = apply(operands.back(), arguments);
    }
    return result;
  }

  Value attempt(const Expression& node) {
    try {
      return operate(program_, node, operandValues(node));
    } catch (const Thrown&) {
      if (node.is(UnaryOp::ForcedTry)) throw Discarded("traps");
      return {node.type};
    }
  }

  Value literal(const Expression& node) {
    const double number = node.get<Literal>().number;
    const auto leaf = std::ranges::find(leaves_, &node, &Leaf::literal);
    if (leaf == leaves_.end()) return {node.type, {number, arithmetic_}};
    return {node.type,
            Dual::input(number, static_cast<std::size_t>(leaf - leaves_.begin()), arithmetic_)};
  }

  Value functionValue(const Expression& node, FunctionId function) {
    Value made{.type = node.type, .parts = operandValues(node), .function = function};
    if (node.is<Closure>()) {
      made.captures = std::make_shared<Environment>(scope_);
    } else if (const auto local = scope_.find(function); local != scope_.end()) {
      made.captures = local->second->captures;
    }
    return made;
  }

  std::vector<Value> operandValues(const Expression& node) {
    std::vector<Value> results;
    for (const Expression* each : operandsOf(node)) results.push_back(value(*each));
    return results;
  }

  bool holds(const Expression& condition) { return value(condition).number.value() != 0; }

  Value value(const Expression& node) {
    if (++steps_ > mostSteps) throw Discarded("too long");
    if (node.is<Literal>()) return literal(node);
    if (const auto* read = node.as<VariableRef>()) return *scope_.at(read->variable);
    if (const auto* called = node.as<Call>()) return call(*called);
    if (const auto* applied = node.as<Apply>()) return application(*applied);
    if (const auto function = functionNamedBy(node)) return functionValue(node, *function);
    if (const auto* choice = node.as<Ternary>()) {
      return value(holds(*choice->condition) ? *choice->whenTrue : *choice->whenFalse);
    }
    if (node.is(BinaryOp::And)) {
      const auto& both = node.get<Binary>();
      return holds(*both.left) ? value(*both.right) : Value{node.type};
    }
    if (node.is(BinaryOp::Coalesce)) {
      const auto& either = node.get<Binary>();
      const Value optional = value(*either.left);
      return optional.parts.empty() ? value(*either.right) : optional.parts[0];
    }
    if (node.is(BinaryOp::Map) || node.is(BinaryOp::PlainMap) || node.is<Reduce>()) {
      return fold(node);
    }
    if (node.is(BinaryOp::Gradient)) return innerGradient(node);
    if (node.is(UnaryOp::ForcedTry) || node.is(UnaryOp::OptionalTry)) return attempt(node);
    return operate(program_, node, operandValues(node));
  }

  // What the place is a part of, and then its indices.
  std::vector<Value> placeOperands(const Expression& place) {
    std::vector<Value> operands;
    for (const Expression* each : operandsOf(place)) {
      operands.push_back(operands.empty() ? load(*each) : value(*each));
    }
    return operands;
  }

  // The value that a change starts from. With `_modify`, that is not the getter's.
  Value load(const Expression& place) {
    if (place.is<VariableRef>()) return value(place);
    std::vector<Value> operands = placeOperands(place);
    const auto* getter = place.as<Call>();
    if (getter == nullptr) return operate(program_, place, std::move(operands));
    Function accessor = *setterOf(program_, getter->function);
    if (accessor.role != Role::Modify) {
      return invoke(dispatch(getter->function, operands), operands);
    }
    accessor.body = {Return{accessor.body[0].get<Update>().target}};
    return invoke(accessor, operands);
  }

  void store(const Expression& place, Value changed) {
    if (const auto* whole = place.as<VariableRef>()) {
      *scope_.at(whole->variable) = std::move(changed);
      return;
    }
    std::vector<Value> operands = placeOperands(place);
    if (const auto* getter = place.as<Call>()) {
      operands.push_back(std::move(changed));
      invoke(*setterOf(program_, getter->function), operands);
    } else {
      const double index = place.is(BinaryOp::Index) ? operands[1].number.value() : 0;
      partOf(program_, place, operands[0], index) = std::move(changed);
      if (operands[0].changes) operands[0].changesSeen = ++*operands[0].changes;
    }
    const Expression& owner = *ownerOf(place);
    if (isClass(program_, owner.type)) {
      // To change an object is not to assign to what holds it, and a setter would tell.
      for (const Expression* outer = &owner; outer != nullptr; outer = ownerOf(*outer)) {
        if (outer->is<Call>()) throw Discarded("aliased");
      }
    }
    store(owner, operands[0]);
  }

  Flow run(const Update& node) {
    Value given = value(node.value);
    if (node.op != UpdateOp::Assign) {
      const Value old = load(node.target);
      if (node.op == UpdateOp::Swap) {
        store(node.value, old);
      } else if (node.op == UpdateOp::Append) {
        given = combine(BinaryOp::Concatenate, old, {old.type, {}, {given}});
      } else {
        given = combine(node.op == UpdateOp::Subtract   ? BinaryOp::Subtract
                        : node.op == UpdateOp::Multiply ? BinaryOp::Multiply
                        : node.op == UpdateOp::Divide   ? BinaryOp::Divide
                                                        : BinaryOp::Add,
                        old, given);
      }
    }
    store(node.target, std::move(given));
    return Flow::Next;
  }

  Flow run(const Binding& node) {
    const Value whole = value(node.value);
    for (std::size_t i = 0; i < node.variables.size(); ++i) {
      bind(node.variables[i].id, node.variables.size() == 1 ? whole : whole.parts[i]);
    }
    return Flow::Next;
  }

  Flow run(const Evaluate& node) {
    value(node.value);
    return Flow::Next;
  }

  bool passes(const Expression& condition, const std::optional<Variable>& unwrapped) {
    if (!unwrapped) return holds(condition);
    const Value optional = value(condition);
    if (!optional.parts.empty()) bind(unwrapped->id, optional.parts[0]);
    return !optional.parts.empty();
  }

  Flow run(const If& node) {
    return block(passes(node.condition, node.unwrapped) ? node.then : node.otherwise);
  }

  Flow run(const Guard& node) {
    return passes(node.condition, node.unwrapped) ? Flow::Next : block(node.otherwise);
  }

  Flow run(const Switch& node) {
    const Value subject = value(node.subject);
    std::size_t taken = node.arms.size() - 1;
    if (node.subject.type.is(TypeKind::Nominal)) {
      taken = positionOf(nominalOf(program_, subject.type.nominal()), subject.enumCase);
    } else if (node.subject.type.is(TypeKind::Optional)) {
      taken = subject.parts.empty() ? 1 : 0;
    } else if (subject.number.value() >= 0) {
      taken = std::min(taken, static_cast<std::size_t>(subject.number.value()));
    }
    const Switch::Arm& arm = node.arms[taken];
    if (arm.payload) bind(arm.payload->id, subject.parts[0]);
    return block(arm.body);
  }

  Flow run(const Loop& node) {
    const Value over = value(node.over);
    const bool elements = node.form == LoopForm::ForEach;
    const int count =
        static_cast<int>(elements ? static_cast<double>(over.parts.size()) : over.number.value());
    if (count < 0 && node.form == LoopForm::For) throw Discarded("traps");
    const VariableId variable = node.variable.id;
    const bool down = node.form == LoopForm::While || node.form == LoopForm::Repeat;
    bind(variable, {});
    for (int i = 0; i < count || (i == 0 && node.form == LoopForm::Repeat); ++i) {
      if (++steps_ > mostSteps) throw Discarded("too long");
      if (node.condition && !holds(*node.condition)) break;
      // A closure shares the one variable of a countdown, and has its own of a `for` loop.
      if (!down) bind(variable, {});
      *scope_.at(variable) = elements ? over.parts[static_cast<std::size_t>(i)]
                                      : Value{TypeKind::Int, down ? count - 1 - i : i};
      const Flow flow = block(node.body);
      if (flow == Flow::Return) return flow;
      if (flow == Flow::Break) break;
    }
    return Flow::Next;
  }

  static Flow run(const Jump& node) {
    if (node.kind == JumpKind::Throw) throw Thrown{};
    if (node.kind == JumpKind::Trap) throw Discarded("traps");
    return node.kind == JumpKind::Break ? Flow::Break : Flow::Continue;
  }

  Flow run(const Return& node) {
    result_ = node.value ? value(*node.value) : Value{};
    return Flow::Return;
  }

  Flow run(const Catch& node) {
    try {
      return block(node.body);
    } catch (const Thrown&) {
      return block(node.handler);
    }
  }

  Flow run(const LocalFunction& node) {
    bind(node.function, {.captures = std::make_shared<Environment>(scope_)});
    return Flow::Next;
  }

  // When the rest of its block is done.
  Flow run(const Defer& node) { return block(node.body); }

  Flow block(const Block& statements, std::size_t first = 0) {
    for (std::size_t i = first; i < statements.size(); ++i) {
      if (const auto* deferred = statements[i].as<Defer>()) {
        return finally([&] { return block(statements, i + 1); }, [&] { run(*deferred); });
      }
      const Flow flow = match(statements[i], [&](const auto& node) { return this->run(node); });
      if (flow != Flow::Next) return flow;
    }
    return Flow::Next;
  }

  const Program& program_;
  std::vector<Leaf> leaves_;
  Dual::Arithmetic arithmetic_;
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

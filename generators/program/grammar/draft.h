#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "generators/choices/choices.h"
#include "model/program/feature_of.h"
#include "model/program/types.h"

namespace wrtcheck::generators::programs {

using namespace program;

// One program while it is drawn, from the probe down: types and functions are declared when an
// expression needs them, so all are used. Its members are in one file for each part of the grammar.
//
// No production has to be right about every rule of Swift. What validate() refuses is drawn again,
// and a production that cannot go on throws Invalid too.
//
// C++ leaves the order of function arguments and operands open, so no expression may draw twice,
// except through braces, `&&`, `||` and `?:`.
class Draft {
 public:
  Draft(Choices& choices, const Features& allowed) : choices_(choices), allowed_(allowed) {}
  [[nodiscard]] Program draw() &&;

 private:
  template <class Result>
  struct Option {
    Weight weight;
    Feature feature;
    std::function<std::optional<Result>()> make;  // None if it does not apply here.
  };
  using Maybe = std::optional<Expression>;

  struct Binding {
    Variable variable;
    bool varied = false;
    bool changeable = false;
    bool capturable = true;
    bool captured = false;
    unsigned uses = 0;
  };
  // The function whose body is being drawn.
  struct Frame {
    std::vector<Generic> generics{};
    const Function* function = nullptr;
    std::vector<Binding> scope{};
    Function::Effect mayThrow = Function::Effect::None;
    unsigned loops = 0;
    bool isField = false;  // No function, but the fields of a type.
  };
  // What a caller needs of a new function. Types are the caller's.
  struct Sketch {
    enum class Use : std::uint8_t { Call, Value, Root, Place };
    Use use = Use::Call;
    std::vector<Parameter> parameters{};
    Type result{};
  };
  enum class Need : std::uint8_t { Anything, Conforming, Plain };
  enum class Access : std::uint8_t { Read, Write };

  // draft.cpp
  [[nodiscard]] bool allows(Feature feature) const { return allowed_.has(feature); }
  bool chance(Weight percent, Feature feature = Feature::None);
  std::size_t below(std::size_t count);
  template <class Result>
  std::optional<Result> attempt(const std::vector<Option<Result>>& options);
  template <class Result>
  Result choose(const std::vector<Option<Result>>& options);
  // One of the values whose feature is allowed, or the first, which is also the likeliest.
  template <class Value>
  Value vary(Weight percent, std::vector<Value> values);
  Id fresh() { return ++lastId_; }
  Frame& frame() { return frames_.back(); }
  Context context() { return {program_, frame().generics}; }
  Expression bind(const Type& type, bool varied, bool changeable = false);
  void drawSettings();
  void drawProbe();

  // types.cpp
  Type scalar();
  Type type(Need need, unsigned depth);
  std::optional<Type> typeInScope(Need need);
  Type tupleType(unsigned depth);
  Type functionType(TypeKind kind);
  Type nominalType(Nominal::Kind kind, unsigned depth);
  Nominal nominal(Nominal::Kind kind, unsigned depth);
  Type existential();
  [[nodiscard]] bool canConform(const Type& host) const;
  Id protocolFor(const Type& host, Nominal::Kind kind, const Type& associated = {});

  // paths.cpp
  std::vector<Expression> paths(Access access);
  void addPaths(const Expression& whole, Access access, bool writable,
                std::vector<Expression>& found);
  Maybe path(const std::function<bool(const Type&)>& fits, Access access = Access::Read);
  Maybe take(const std::vector<Expression>& candidates);
  Binding* rootOf(const Expression& path);
  bool isVaried(const Expression& expression);

  // expressions.cpp
  Expression number(const Type& type);
  Expression integer();
  Expression index();
  Expression condition(unsigned depth = 1);
  Expression data(const Type& type);
  Expression constant(const Type& type);
  Expression value(const Type& type, unsigned depth);
  Maybe compose(const Type& type, const std::function<Expression(const Type&)>& part);
  Maybe arithmetic(const Type& type, unsigned depth);
  Maybe collection(const Type& type, unsigned depth);
  Expression withUnused(Expression sum);

  // calls.cpp
  Maybe call(const Type& result, const Maybe& first = {}, Passing passing = Passing::Value,
             bool isStatement = false);
  Maybe repeatedCall(const Type& result);
  Maybe superCall(const Type& result);
  Maybe apply(const Expression& callee);
  Maybe accessorPlace();
  Expression argument();
  Expression finishCall(Expression call, std::vector<Expression> arguments);
  Expression functionValue(const Type& type);
  Expression reference(const Type& type, Sketch::Use use);
  Sketch sketchOf(const Type& functionType);

  // callees.cpp
  Expression declare(const Sketch& sketch);
  void chooseRole(Function& function, Sketch::Use use);
  void decorate(Function& function, Sketch::Use use);
  void recurse(Function& function);
  void define(Function function);
  Id defineNested(Function function, bool capturesVaried);
  void drawBody(Function& function);
  void implement(const Function& declared, const Type& host);
  void addSetter(const Function& getter);

  // generics.cpp
  std::vector<Type> generalize(Function& function);
  void abstractOver(Function& function, const Type& argument, Generic::Origin origin, bool always);
  void constrain(Generic& generic, const Type& argument);

  // polynomials.cpp
  std::optional<Block> polynomialBody(const Function& function);
  Maybe polynomial(const Type& type, const std::vector<Expression>& terms);

  // statements.cpp
  Block body();
  void addStatement(Block& block, unsigned depth);
  void addUses(Block& block);
  Block branch(unsigned depth, const std::vector<Type>& bound, std::vector<Variable>& variables);
  Statement declaration(StatementKind kind, Expression initial);
  Statement exit();
  Statement returning();
  std::optional<Statement> update(Maybe place);
  std::optional<Statement> mutatingCall(const Maybe& place);
  std::optional<Statement> conditional(StatementKind kind, Maybe subject, unsigned depth);
  std::optional<Statement> unwrapping(const Maybe& subject, unsigned depth);
  std::optional<Statement> loop(StatementKind kind, unsigned depth);
  std::optional<Statement> assertion();
  Statement catching(unsigned depth);

  Choices& choices_;
  Features allowed_;
  Program program_;
  Id lastId_ = 0;
  Type scalar_{TypeKind::Float};
  bool mayFail_ = false;    // It has `nil` and `throw`, and so neither `!` nor `try!`.
  bool allSealed_ = false;  // Callees may be out of the compiler's sight, and need the attribute.
  int productionsLeft_ = 110;  // Large programs are slow, and have more than one bug.
  int functionsLeft_ = 0;
  int statementsLeft_ = 0;
  std::size_t numbersDrawn_ = 0;
  std::deque<Frame> frames_{1};
  Block* preamble_ = nullptr;  // Where statements go that the one being drawn needs before it.
  std::vector<Expression> finishedCalls_;  // Without operands.
};

template <class Result>
std::optional<Result> Draft::attempt(const std::vector<Option<Result>>& options) {
  if (--productionsLeft_ < 0) throw Invalid("it is too large");
  std::vector<Weight> weights;
  weights.reserve(options.size());
  for (const Option<Result>& each : options)
    weights.push_back(allows(each.feature) ? each.weight : 0);
  for (std::size_t i = weighted(choices_, weights); weights[i] != 0;
       i = weighted(choices_, weights)) {
    if (std::optional<Result> made = options[i].make()) return made;
    weights[i] = 0;
  }
  return std::nullopt;
}

template <class Result>
Result Draft::choose(const std::vector<Option<Result>>& options) {
  std::optional<Result> made = attempt(options);
  if (!made) throw Invalid("no production applies");
  return *std::move(made);
}

template <class Value>
Value Draft::vary(Weight percent, std::vector<Value> values) {
  const Value plainest = values.front();
  values.erase(values.begin());
  std::erase_if(values, [&](const Value& each) { return !allows(featureOf(each)); });
  return !values.empty() && chance(percent) ? values[below(values.size())] : plainest;
}

}  // namespace wrtcheck::generators::programs

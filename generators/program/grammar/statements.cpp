#include <algorithm>
#include <utility>

#include "generators/program/grammar/draft.h"

namespace wrtcheck::generators::programs {

Statement Draft::declaration(StatementKind kind, Expression initial) {
  const bool varied = isVaried(initial);
  const Type type = initial.type;
  if (isVoid(type)) return {StatementKind::Evaluate, {initial}};
  const bool apart = type.is(TypeKind::Tuple) && chance(50, Feature::Destructuring);
  Statement made{kind, {std::move(initial)}};
  for (const Type& part : apart ? type.parts : std::vector{type}) {
    const bool changeable = kind == StatementKind::Var;
    const Expression variable =
        bind(part, varied || (changeable && context().carries(part)), changeable);
    made.variables.push_back({variable.id, part});
    // Some of a call's results stay unused.
    if (apart && chance(30)) frame().scope.pop_back();
  }
  return made;
}

Statement Draft::returning() {
  const Type type = frame().function->result;
  if (isVoid(type)) return {StatementKind::Return};
  const Expression result = value(type, chance(50) ? 1 : 2);
  return {StatementKind::Return, {isScalar(type) ? withUnused(result) : result}};
}

Statement Draft::exit() {
  const Weight looping = frame().loops > 0 ? 1 : 0;
  const Weight throwing = mayFail_ && frame().mayThrow != Function::Effect::None ? 1 : 0;
  return choose<Statement>({
      {2, Feature::None, [&] { return returning(); }},
      {4 * looping, Feature::Break, [] { return Statement{StatementKind::Break}; }},
      {4 * looping, Feature::Continue, [] { return Statement{StatementKind::Continue}; }},
      {8 * throwing, Feature::Throw, [] { return Statement{StatementKind::Throw}; }},
  });
}

std::optional<Statement> Draft::update(Maybe place) {
  using enum Statement::Kind;
  if (!place) return std::nullopt;
  const Type type = place->type;
  const bool accessor = place->is(ExpressionKind::Call);
  const Weight inPlace = !accessor || allows(Feature::AccessorMutation) ? 1 : 0;
  const Weight numbers = isScalar(type) || type.is(TypeKind::Vector) ? inPlace : 0;
  const Weight arrays = type.is(TypeKind::Array) ? inPlace : 0;
  const auto with = [&](StatementKind kind, const Type& operand) {
    return [&, kind, operand] {
      Expression given = value(operand, 1);
      if (kind == Assign && given.kind == place->kind && given.id == place->id)
        given = value(operand, 2);
      if (isScalar(operand) && chance(50)) given = withUnused(given);
      return Statement{kind, {*place, given}};
    };
  };
  std::optional<Statement> made = attempt<Statement>({
      {5, Feature::Assignment, with(Assign, type)},
      {4 * numbers, Feature::CompoundAssignment, with(AddAssign, type)},
      {numbers, Feature::CompoundAssignment, with(SubtractAssign, type)},
      {3 * numbers, Feature::CompoundAssignment,
       [&] {
         return Statement{MultiplyAssign, {*place, chance(50) ? number(type) : value(type, 0)}};
       }},
      {isScalar(type) && allows(Feature::CompoundAssignment) ? numbers : 0, Feature::Division,
       [&] {
         return Statement{DivideAssign, {*place, {ExpressionKind::Literal, type, {}, 0, 2}}};
       }},
      {allows(Feature::CompoundAssignment) ? 3 * arrays : 0, Feature::Concatenation,
       with(AddAssign, type)},
      {5 * arrays, Feature::Append, with(Append, arrays > 0 ? type.parts[0] : type)},
      {4, Feature::Swap,
       [&]() -> std::optional<Statement> {
         preamble_->push_back(declaration(Var, value(type, 1)));
         if (preamble_->back().variables.size() != 1) return std::nullopt;
         return Statement{
             Swap,
             {*place, {ExpressionKind::Variable, type, {}, preamble_->back().variables[0].id}}};
       }},
  });
  rootOf(*place)->uses = 0;
  return made;
}

std::optional<Statement> Draft::mutatingCall(const Maybe& place) {
  if (!place || functionsLeft_ <= 0) return std::nullopt;
  const Maybe made =
      call(chance(70) ? Type{} : type(Need::Conforming, 1), place, Passing::Inout, true);
  if (!made) return std::nullopt;
  rootOf(*place)->uses = 0;
  return isVoid(made->type) || chance(20) ? Statement{StatementKind::Evaluate, {*made}}
                                          : declaration(StatementKind::Let, *made);
}

// A block that has an effect on what follows it, or else leaves.
Block Draft::branch(unsigned depth, const std::vector<Type>& bound,
                    std::vector<Variable>& variables) {
  Block block;
  Block* const outer = std::exchange(preamble_, &block);
  const std::size_t visible = frame().scope.size();
  for (const Type& type : bound) {
    variables.push_back({bind(type, context().carries(type)).id, type});
  }
  if (statementsLeft_ > 0 && chance(40)) addStatement(block, depth);
  addUses(block);
  if (!alwaysExits(block)) {
    std::vector<Expression> places = paths(Access::Write);
    std::erase_if(places, [&](const Expression& each) {
      return rootOf(each) >= &frame().scope[visible - 1] + 1 || !context().carries(each.type);
    });
    const std::optional<Statement> change = chance(85) ? update(take(places)) : std::nullopt;
    const Statement last = change ? *change : exit();
    block.push_back(last);
  }
  frame().scope.resize(visible);
  preamble_ = outer;
  return block;
}

std::optional<Statement> Draft::conditional(StatementKind kind, Maybe subject, unsigned depth) {
  using enum Statement::Kind;
  if (!subject) return std::nullopt;
  const Type type = subject->type;
  Statement made{kind, {*subject}};
  if (kind == Guard || kind == GuardLet) {
    Block otherwise;
    Block* const outer = std::exchange(preamble_, &otherwise);
    const std::vector<Binding> before = frame().scope;
    const bool sure = kind == GuardLet && !mayFail_ && chance(50, Feature::Trap);
    const Statement last = sure ? Statement{Trap} : exit();
    otherwise.push_back(last);
    frame().scope = before;
    preamble_ = outer;
    made.blocks = {otherwise};
    if (kind == GuardLet)
      made.variables = {{bind(type.parts[0], isVaried(*subject)).id, type.parts[0]}};
    return made;
  }
  std::vector<std::vector<Type>> cases(kind == Switch ? 2 + below(2) : 2);
  if (type.is(TypeKind::Optional)) cases[0] = type.parts;
  for (std::size_t i = 0; kind == Match && i < cases.size(); ++i) {
    cases[i] = {nominalOf(program_, type.id).fields[i].type};
  }
  for (const std::vector<Type>& bound : cases) {
    // Code has to follow, and may as well be the last branch.
    const bool isLast = &bound == &cases.back();
    const bool allExit = std::ranges::all_of(made.blocks, alwaysExits);
    if (isLast && bound.empty() && (allExit || chance(40))) {
      made.blocks.emplace_back();
    } else {
      made.blocks.push_back(branch(depth - 1, bound, made.variables));
    }
  }
  return made;
}

std::optional<Statement> Draft::unwrapping(const Maybe& subject, unsigned depth) {
  using enum Statement::Kind;
  if (!subject) return std::nullopt;
  if (subject->type.is(TypeKind::Nominal)) return conditional(Match, subject, depth);
  return attempt<Statement>({
      {3, Feature::IfLet, [&] { return conditional(IfLet, subject, depth); }},
      {3, Feature::GuardLet, [&] { return conditional(GuardLet, subject, depth); }},
      {2, Feature::SwitchOptional, [&] { return conditional(SwitchOptional, subject, depth); }},
  });
}

std::optional<Statement> Draft::loop(StatementKind kind, unsigned depth) {
  const bool elements = kind == StatementKind::ForEach;
  const Maybe over =
      elements ? path([](const Type& each) { return each.is(TypeKind::Array); }) : integer();
  if (!over) return std::nullopt;
  if (paths(Access::Write).empty())
    preamble_->push_back(declaration(StatementKind::Var, value(scalar(), 0)));
  Statement made{kind, {*over}};
  if (kind == StatementKind::While && chance(40)) made.expressions.push_back(condition());
  ++frame().loops;
  made.blocks = {branch(depth - 1, {elements ? over->type.parts[0] : over->type}, made.variables)};
  --frame().loops;
  return made;
}

// It holds for every number that is exact.
std::optional<Statement> Draft::assertion() {
  const Maybe number = path(isScalar);
  if (!number) return std::nullopt;
  rootOf(*number)->uses = 0;
  const Expression bound{ExpressionKind::Literal, number->type, {}, 0, 1 << 23};
  const Block trap{{StatementKind::Trap}};
  const auto less = [](const Expression& left, const Expression& right) {
    return Expression{ExpressionKind::Less, {TypeKind::Bool}, {left, right}};
  };
  if (chance(50, Feature::Guard))
    return Statement{StatementKind::Guard, {less(*number, bound)}, {}, {trap}};
  return Statement{StatementKind::If, {less(bound, *number)}, {}, {trap, {}}};
}

Statement Draft::catching(unsigned depth) {
  Statement made{StatementKind::Catch};
  const Function::Effect outer = std::exchange(frame().mayThrow, Function::Effect::Throws);
  made.blocks.push_back(branch(depth - 1, {}, made.variables));
  frame().mayThrow = outer;
  made.blocks.push_back(chance(50) ? branch(0, {}, made.variables) : Block{});
  return made;
}

void Draft::addStatement(Block& block, unsigned depth) {
  using enum Statement::Kind;
  --statementsLeft_;
  const Weight deep = depth > 0 ? 1 : 0;
  const auto place = [&] {
    return path([&](const Type& each) { return context().carries(each); }, Access::Write);
  };
  const auto newPlace = [&] {
    if (paths(Access::Write).empty() || chance(20)) {
      block.push_back(declaration(
          Var,
          value(chance(50, Feature::ElementAssignment) ? tupleType(2) : type(Need::Conforming, 2),
                0)));
    }
    return path([&](const Type& each) { return context().conforms(each); }, Access::Write);
  };
  const auto declared = [&](StatementKind kind) {
    return [&, kind] { return declaration(kind, value(type(Need::Anything, 2), 1)); };
  };
  const auto plainKind = [&] { return chance(50, Feature::Variables) ? Var : Let; };
  const Weight calling = functionsLeft_ > 0 ? 1 : 0;
  const Statement made = choose<Statement>({
      {10, Feature::None, declared(Let)},
      {5, Feature::Variables, declared(Var)},
      {6, Feature::Arrays,
       [&]() -> std::optional<Statement> {
         const Maybe array = collection({TypeKind::Array, {type(Need::Conforming, 0)}}, 1);
         return array ? std::optional(declaration(Let, *array)) : std::nullopt;
       }},
      {10, Feature::Variables, [&] { return update(place()); }},
      {4, Feature::Variables, [&] { return update(newPlace()); }},
      {14 * calling, Feature::TupleResult,
       [&]() -> std::optional<Statement> {
         const Maybe results = call(tupleType(2));
         return results ? std::optional(declaration(Let, *results)) : std::nullopt;
       }},
      {8 * calling, Feature::Calls,
       [&]() -> std::optional<Statement> {
         const Maybe result = call(type(Need::Conforming, 2), {}, Passing::Value, true);
         return result ? std::optional(declaration(Let, *result)) : std::nullopt;
       }},
      {14 * calling, Feature::Inout, [&] { return mutatingCall(newPlace()); }},
      {12 * calling, Feature::Setter,
       [&] { return newPlace() ? update(accessorPlace()) : std::nullopt; }},
      {3, Feature::PlainValues,
       [&] {
         const Type plain = type(Need::Plain, 1);
         const Expression initial =
             constant(chance(40, Feature::Tuples) ? Type{TypeKind::Tuple, {plain, plain}} : plain);
         return declaration(plainKind(), initial);
       }},
      {5, Feature::AnyBox,
       [&]() -> std::optional<Statement> {
         const Maybe boxed = path([&](const Type& each) { return context().carries(each); });
         if (!boxed) return std::nullopt;
         rootOf(*boxed)->uses = 0;
         return declaration(Let, {ExpressionKind::Erase, {TypeKind::Any}, {*boxed}});
       }},
      {5 * calling, Feature::PlainClosure,
       [&] { return declaration(Let, functionValue(functionType(TypeKind::Function))); }},
      {6 * deep, Feature::If, [&] { return conditional(If, condition(), depth); }},
      {4 * deep, Feature::Guard, [&] { return conditional(Guard, condition(), depth); }},
      {4, Feature::Trap, [&] { return assertion(); }},
      {4 * deep, Feature::Switch, [&] { return conditional(Switch, integer(), depth); }},
      {frame().loops > 0 ? 30U : 0U, Feature::If,
       [&] {
         const Expression test = condition();
         const std::vector<Binding> before = frame().scope;
         const Statement last = exit();
         frame().scope = before;
         return Statement{If, {test}, {}, {{last}, {}}};
       }},
      {5 * deep, Feature::Optionals,
       [&] {
         return unwrapping(path([](const Type& each) { return each.is(TypeKind::Optional); }),
                           depth);
       }},
      {6 * deep, Feature::For, [&] { return loop(For, depth); }},
      {6 * deep, Feature::While, [&] { return loop(While, depth); }},
      {6 * deep, Feature::Repeat, [&] { return loop(Repeat, depth); }},
      {6 * deep, Feature::ForEach, [&] { return loop(ForEach, depth); }},
      {12 * deep * calling, Feature::Catch, [&] { return catching(depth); }},
      {6, Feature::Defer,
       [&]() -> std::optional<Statement> {
         const std::optional<Statement> change = update(place());
         return change ? std::optional(Statement{Defer, {}, {}, {{*change}}}) : std::nullopt;
       }},
  });
  block.push_back(made);
}

// Takes apart or calls each unused variable that no path leads into.
void Draft::addUses(Block& block) {
  for (std::size_t i = 0; i < frame().scope.size() && !alwaysExits(block); ++i) {
    const Binding binding = frame().scope[i];
    if (binding.uses > 0) continue;
    std::vector<Expression> parts;
    addPaths({ExpressionKind::Variable, binding.variable.type, {}, binding.variable.id},
             Access::Read, false, parts);
    const Expression last = parts.back();
    const Type& type = last.type;
    const bool abstract = type.is(TypeKind::Existential) ||
                          (type.is(TypeKind::Variable) && context().generic(type.id).protocol != 0);
    const bool hasCases =
        type.is(TypeKind::Optional) ||
        (type.is(TypeKind::Nominal) && nominalOf(program_, type.id).kind == Nominal::Kind::Enum);
    if (!isFunction(type) && !hasCases && !(abstract && frames_.size() < 5 && functionsLeft_ > -2))
      continue;
    frame().scope[i].uses = 1;
    std::optional<Statement> use;
    if (hasCases) {
      use = unwrapping(last, 1);
    } else {
      const Maybe result =
          isFunction(type) ? apply(last)
                           : call(chance(70) || !context().conforms(type) ? scalar() : type, last);
      if (result) use = declaration(StatementKind::Let, *result);
    }
    if (use) block.push_back(*use);
  }
}

Block Draft::body() {
  Block block;
  preamble_ = &block;
  const Function& function = *frame().function;
  // The first function must not use up what its callees need.
  for (std::size_t count = below(frames_.size() > 2 ? 3 : 4);
       count > 0 && statementsLeft_ > 0 && !alwaysExits(block); --count) {
    addStatement(block, 2);
  }
  addUses(block);
  for (const Parameter& each : function.parameters) {
    if (each.passing != Passing::Inout || alwaysExits(block)) continue;
    if (each.type.is(TypeKind::Int)) {
      block.push_back({StatementKind::AddAssign,
                       {{ExpressionKind::Variable, each.type, {}, each.id}, number(each.type)}});
    }
    std::vector<Expression> places = paths(Access::Write);
    std::erase_if(places, [&](const Expression& place) {
      return rootOf(place)->variable.id != each.id || !context().carries(place.type);
    });
    if (const std::optional<Statement> change = update(take(places))) block.push_back(*change);
  }
  if (!isVoid(function.result) && !alwaysExits(block)) {
    const Statement last = returning();
    block.push_back(last);
  }
  return block;
}

}  // namespace wrtcheck::generators::programs

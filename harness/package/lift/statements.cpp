#include <algorithm>

#include "harness/package/lift/lifter.h"

namespace wrtcheck::lift {
namespace {

// Enough for a contribution to be counted twice, or to be lost on the way back.
constexpr double roundsOfALoop = 3;

bool calls(const Term& term, std::initializer_list<std::string_view> names) {
  const auto* call = term.as<source::Invocation>();
  return call != nullptr && std::ranges::any_of(names, [&](std::string_view name) {
           return isName(*call->callee, name);
         });
}

source::TermPtr memberOf(source::TermPtr base, const char* name) {
  return termOf(source::Dot{std::move(base), name});
}

// The Ints that a `for` loop goes through, and the arrays that it reads at each.
struct Counting {
  source::TermPtr from{};
  source::TermPtr to{};
  bool closed = false;
  bool givesIndex = true;
  std::vector<source::TermPtr> arrays{};
  source::TermPtr stride{};  // Something of the type of its elements.
};

std::optional<Counting> countingOf(const Term& sequence) {
  if (const auto* range = sequence.as<source::Infix>();
      range != nullptr && range->op.starts_with("..")) {
    return Counting{range->left, range->right, range->op == "..."};
  }
  if (const auto* dot = sequence.as<source::Dot>(); dot != nullptr && dot->name == "indices") {
    return Counting{.to = dot->base ? memberOf(dot->base, "count") : termOf(source::Name{"count"})};
  }
  const auto* call = sequence.as<source::Invocation>();
  if (call == nullptr) return std::nullopt;
  const source::Arguments& arguments = call->arguments;
  if (calls(sequence, {"withoutDerivative"}) && arguments.size() == 1)
    return countingOf(*arguments[0].value);
  if (calls(sequence, {"stride"}) && arguments.size() == 3) {
    // The sum has the type of the elements, whichever of the three gives it.
    const auto bounds = termOf(source::Infix{"+", arguments[0].value, arguments[1].value});
    return Counting{.to = termOf(source::Number{roundsOfALoop, true}),
                    .stride = termOf(source::Infix{"+", bounds, arguments[2].value})};
  }
  if (calls(sequence, {"zip"}) && arguments.size() == 2) {
    return Counting{.to = memberOf(arguments[0].value, "count"),
                    .givesIndex = false,
                    .arrays = {arguments[0].value, arguments[1].value}};
  }
  const auto* method = call->callee->as<source::Dot>();
  if (method == nullptr || !method->base) return std::nullopt;
  if (method->name == "enumerated")
    return Counting{.to = memberOf(method->base, "count"), .arrays = {method->base}};
  return method->name == "reversed" ? countingOf(*method->base) : std::nullopt;
}

}  // namespace

bool isDiagnostic(const source::Line& line) {
  return line.is<source::Effect>() &&
         calls(*line.get<source::Effect>().term, {"print", "debugPrint", "precondition", "assert"});
}

void Lifter::emit(Statement statement) {
  if (!alwaysExits(*block_)) block_->push_back(std::move(statement));
}

Block Lifter::nested(const Then& fill) {
  const Changed deeper(depth_, depth_ + 1);
  spend();
  Block block;
  const Changed inside(block_, &block);
  const Changed names(frame_.names, frame_.names);
  const Changed locals(frame_.locals, frame_.locals);
  fill();
  return block;
}

void Lifter::lines(const source::Lines& written, const Sink* sink) {
  for (const source::Line& each : written) line(each, written.size() == 1 ? sink : nullptr);
}

void Lifter::line(const source::Line& written, const Sink* sink) {
  spend();
  if (isDiagnostic(written) || alwaysExits(*block_)) return;
  const auto* effect = written.as<source::Effect>();
  if (effect != nullptr && calls(*effect->term, {"fatalError", "preconditionFailure"}))
    return emit(Jump{JumpKind::Trap});
  if (effect != nullptr && sink != nullptr) return (*sink)(*effect->term);
  match(
      written, [&](const source::Conditional& node) { branch(node, sink); },
      [&](const source::Selection& node) { branch(node, sink); },
      [&](const auto& node) { this->run(node); });
}

void Lifter::bindPattern(const Term& pattern, const Value& given, Binding::Keyword keyword) {
  if (const auto* name = pattern.as<source::Name>()) {
    frame_.names[name->name] = bound(given, keyword);
    return;
  }
  const auto* group = pattern.as<source::Group>();
  if (group == nullptr || !given.shape.type.is(TypeKind::Tuple) ||
      group->elements.size() != given.shape.parts.size())
    throw CannotLift("this pattern");
  Binding binding{keyword, {}, given.code};
  for (const Shape& part : given.shape.parts)
    binding.variables.push_back({ids_.next<VariableId>(), part.type});
  emit(binding);
  for (std::size_t i = 0; i < binding.variables.size(); ++i) {
    const Term& inner = *group->elements[i].value;
    const Value part{refTo(binding.variables[i]), given.shape.parts[i]};
    if (const auto* name = inner.as<source::Name>()) {
      frame_.names[name->name] = part;
    } else {
      bindPattern(inner, part, keyword);
    }
  }
}

void Lifter::run(const source::Declaration& node) {
  const std::size_t before = block_->size();
  const auto* name = node.pattern->as<source::Name>();
  Value given;
  try {
    const Shape shape = node.type ? resolve(*node.type) : Shape{};
    given = !node.value ? valueOf(shape, Fill::Zero)
            : node.type ? valueAs(*node.value, shape)
                        : value(*node.value);
  } catch (const CannotLift& cause) {
    if (name == nullptr) throw;
    // It may only be used in conditions and messages.
    block_->resize(before);
    frame_.names[name->name] = {literalOf(TypeKind::Int, 0),
                                {.type = TypeKind::Int,
                                 .mayVary = dynamic_cast<const UnknownValue*>(&cause) == nullptr,
                                 .unknown = cause.what()}};
    return;
  }
  if (isVoid(given.shape.type)) return emit(Evaluate{given.code});
  bindPattern(*node.pattern, given,
              node.isVar || !node.value ? Binding::Keyword::Var : Binding::Keyword::Let);
}

void Lifter::run(const source::Effect& node) {
  try {
    const Value done = value(*node.term);
    if (!done.code.is<VariableRef>() && done.code != Expression()) emit(Evaluate{done.code});
  } catch (const UnknownValue&) {
    // A call on what is unknown, such as a log, changes nothing that has a derivative.
    if (!node.term->is<source::Invocation>()) throw;
  }
}

void Lifter::run(const source::Guarded& node) {
  for (const source::Condition& condition : node.conditions) {
    Guard guard;
    guard.otherwise = nested([&] {
      lines(node.otherwise);
      emit(Jump{JumpKind::Trap});  // Only after a call that never returns.
    });
    if (!condition.pattern) {
      guard.condition = valueAs(*condition.value, {TypeKind::Bool}).code;
      emit(std::move(guard));
      continue;
    }
    const auto* binds = condition.pattern->as<source::Prefix>();
    const auto* some = binds != nullptr ? binds->operand->as<source::Postfix>() : nullptr;
    const Value optional = value(*condition.value);
    if (some == nullptr || !optional.shape.type.is(TypeKind::Optional))
      throw CannotLift("'guard case'");
    const Variable unwrapped{ids_.next<VariableId>(), optional.shape.type.inner()};
    emit(Guard{optional.code, std::move(guard.otherwise), unwrapped});
    matchPattern(
        *some->operand, {{refTo(unwrapped), optional.shape.parts[0]}},
        binds->op == "var" ? Binds::Var : Binds::Let, [] {}, [] {});
  }
}

void Lifter::loop(Loop head, const Then& body) {
  const Changed outsideSwitch(frame_.inSwitch, false);
  head.body = nested(body);
  emit(std::move(head));
}

void Lifter::run(const source::ForIn& node) {
  const Shape integer{TypeKind::Int};
  const std::optional<Counting> counting = countingOf(*node.sequence);
  const auto body = [&](const Value& each) {
    matchPattern(
        *node.pattern, {each}, Binds::Let, [&] { lines(node.body); }, [] {});
  };
  if (!counting) {
    const Value array = value(*node.sequence);
    if (!array.shape.type.is(TypeKind::Array))
      throw CannotLift("a loop over what is no array or range");
    const Variable each{ids_.next<VariableId>(), array.shape.type.inner()};
    return loop({LoopForm::ForEach, each, array.code, {}}, [&] {
      body({refTo(each), array.shape.parts[0]});
    });
  }
  const Variable counter{ids_.next<VariableId>(), integer.type};
  Value index{refTo(counter), integer};
  Value count = valueAs(*counting->to, integer);
  if (counting->closed) count = arithmetic('+', count, {literalOf(integer.type, 1), integer});
  const Value from =
      counting->from ? valueAs(*counting->from, integer) : valueOf(integer, Fill::Zero);
  if (from.code != literalOf(integer.type, 0)) {
    count = arithmetic('-', count, from);
    index = arithmetic('+', index, from);
  }
  if (counting->stride) index = converted(index, value(*counting->stride).shape.type);
  loop({LoopForm::For, counter, count.code, {}}, [&] {
    if (counting->arrays.empty()) return body(index);
    frame_.names["the index"] = index;
    const source::Arguments at{{"", termOf(source::Name{"the index"})}};
    source::Group pair{counting->givesIndex ? at : source::Arguments{}};
    for (const source::TermPtr& array : counting->arrays)
      pair.elements.push_back({"", termOf(source::Indexing{array, at})});
    // A tuple of an Int and a number would be a construct that the user has not written.
    const auto* names = node.pattern->as<source::Group>();
    if (names == nullptr || names->elements.size() != pair.elements.size())
      throw CannotLift("a loop that keeps its pair whole");
    for (std::size_t i = 0; i < pair.elements.size(); ++i)
      bindPattern(*names->elements[i].value, value(*pair.elements[i].value), Binding::Keyword::Let);
    lines(node.body);
  });
}

void Lifter::run(const source::WhileLoop& node) {
  Loop head{LoopForm::While,
            {ids_.next<VariableId>(), TypeKind::Int},
            literalOf(TypeKind::Int, roundsOfALoop),
            {}};
  std::span<const source::Condition> rest = node.conditions;
  if (!rest[0].pattern) {
    head.condition = valueAs(*rest[0].value, {TypeKind::Bool}).code;
    rest = rest.subspan(1);
  }
  loop(std::move(head), [&] {
    test(
        rest, [&] { lines(node.body); }, [&] { emit(Jump{JumpKind::Break}); });
  });
}

void Lifter::run(const source::RepeatLoop& node) {
  loop({LoopForm::Repeat,
        {ids_.next<VariableId>(), TypeKind::Int},
        literalOf(TypeKind::Int, pick({2, roundsOfALoop})),
        {}},
       [&] { lines(node.body); });
}

void Lifter::giveBack(const Term& term) {
  if (const auto* branching = term.as<source::Branching>()) {
    const Sink returned = [&](const Term& each) { giveBack(each); };
    return line(*branching->line, &returned);
  }
  const bool typed = frame_.result && !isVoid(frame_.result->type);
  const Value result = typed ? valueAs(term, Shape(*frame_.result)) : value(term);
  frame_.result = result.shape;
  if (!isVoid(result.shape.type)) return emit(Return{result.code});
  if (result.code != Expression()) emit(Evaluate{result.code});
  emit(Return{});
}

void Lifter::run(const source::Exit& node) {
  using Kind = source::Exit::Kind;
  if (node.kind == Kind::Break && frame_.inSwitch)
    throw CannotLift("a 'break' in the middle of a case");
  if (node.kind != Kind::Return) {
    emit(Jump{node.kind == Kind::Throw   ? JumpKind::Throw
              : node.kind == Kind::Break ? JumpKind::Break
                                         : JumpKind::Continue});
  } else if (node.value) {
    giveBack(*node.value);
  } else {
    emit(frame_.initializes ? Return{initialized().code} : Return{});
  }
}

void Lifter::run(const source::Scoped& node) {
  const Block body = nested([&] { lines(node.body); });
  if (node.catches) return emit(Catch{body, nested([&] { lines(node.handler); })});
  for (const Statement& each : body) emit(each);
}

void Lifter::run(const source::Deferred& node) {
  emit(Defer{nested([&] { lines(node.body); })});
}

Value Lifter::initialValue(const StoredField& field) {
  const bool written = field.declared != nullptr && field.declared->initial;
  return written ? valueAs(*field.declared->initial, field.shape)
                 : valueOf(field.shape, Fill::Zero);
}

// In an initializer each field is a variable, and `self` is made of them.
Value Lifter::initialized() {
  const Shape host = frame_.types.at("Self");
  std::vector<Value> values;
  for (const StoredField& field : fieldsOf(host)) {
    values.push_back(field.declared != nullptr ? frame_.names.at("self." + field.declared->name)
                                               : initialValue(field));
  }
  if (values.empty() || !host.declaration->cases.empty())
    throw CannotLift("an initializer of what is no struct or class");
  return construct(host, std::move(values));
}

void Lifter::assignFields(const Value& whole) {
  const Value made = bound(whole);
  for (const StoredField& field : fieldsOf(whole.shape)) {
    if (field.declared == nullptr) continue;
    update(UpdateOp::Assign, frame_.names.at("self." + field.declared->name),
           {{field.shape.type, Member{made.code, field.id}}, field.shape});
  }
}

}  // namespace wrtcheck::lift

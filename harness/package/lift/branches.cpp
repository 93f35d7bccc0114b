#include <algorithm>

#include "harness/package/lift/lifter.h"

// A list of conditions or of patterns becomes nested branches, each with its own copy of `else`.
namespace wrtcheck::lift {
namespace {

bool isEnum(const Shape& shape) {
  return shape.declaration != nullptr && !shape.declaration->cases.empty();
}

// Whether the subject lies in a range, or else is equal to the pattern.
source::TermPtr testFor(const Term& pattern, const source::TermPtr& subject) {
  const auto compare = [&](const char* op, const source::TermPtr& bound) {
    return termOf(source::Infix{op, subject, bound});
  };
  if (const auto* range = pattern.as<source::Infix>();
      range != nullptr && range->op.starts_with("..")) {
    return termOf(source::Infix{"&&", compare(">=", range->left),
                                compare(range->op == "..." ? "<=" : "<", range->right)});
  }
  if (const auto* upTo = pattern.as<source::Prefix>();
      upTo != nullptr && upTo->op.starts_with(".."))
    return compare("<", upTo->operand);
  if (const auto* from = pattern.as<source::Postfix>()) return compare(">=", from->operand);
  return compare("==", std::make_shared<const Term>(pattern));
}

}  // namespace

void Lifter::test(std::span<const source::Condition> conditions, const Then& then,
                  const Then& otherwise) {
  if (conditions.empty()) return then();
  const Then rest = [&] { test(conditions.subspan(1), then, otherwise); };
  const source::Condition& first = conditions[0];
  if (first.pattern)
    return matchPattern(*first.pattern, {value(*first.value)}, Binds::Nothing, rest, otherwise);
  emit(If{valueAs(*first.value, {TypeKind::Bool}).code, nested(rest), nested(otherwise)});
}

void Lifter::branch(const source::Conditional& node, const Sink* sink) {
  const auto outer = frame_.names;
  const Changed names(frame_.names, outer);
  test(
      node.conditions, [&] { lines(node.then, sink); },
      [&] {
        frame_.names = outer;
        lines(node.otherwise, sink);
      });
}

void Lifter::forEachCase(const Value& subject, const std::function<void(const Subject&)>& arm) {
  const TypeDeclaration* enumeration = subject.shape.declaration;
  const Fields payloads = fieldsOf(subject.shape);
  if (payloads.empty() && enumeration->cases.size() == 1) return arm({{}, 0, enumeration});
  Switch selection{subject.code};
  for (std::size_t i = 0; i < enumeration->cases.size(); ++i) {
    Switch::Arm each;
    Value payload;
    if (!payloads.empty()) {
      each.payload = {ids_.next<VariableId>(), payloads[i].shape.type};
      payload = {refTo(*each.payload), payloads[i].shape};
    }
    each.body = nested([&] { arm({payload, i, enumeration}); });
    selection.arms.push_back(std::move(each));
  }
  emit(std::move(selection));
}

void Lifter::matchElements(const source::Arguments& patterns, std::size_t first, const Value& tuple,
                           Binds binds, const Then& then, const Then& otherwise) {
  if (first == patterns.size()) return then();
  Value part = element(tuple, first);
  if (const auto* written = tuple.code.as<TupleLiteral>()) part.code = written->elements[first];
  matchPattern(
      *patterns[first].value, {part}, binds,
      [&] { matchElements(patterns, first + 1, tuple, binds, then, otherwise); }, otherwise);
}

void Lifter::matchPattern(const Term& pattern, const Subject& subject, Binds binds,
                          const Then& then, const Then& otherwise) {
  const Value& given = subject.value;
  if (const auto* keyword = pattern.as<source::Prefix>();
      keyword != nullptr && (keyword->op == "let" || keyword->op == "var")) {
    return matchPattern(*keyword->operand, subject, keyword->op == "let" ? Binds::Let : Binds::Var,
                        then, otherwise);
  }
  if (isName(pattern, "_")) return then();
  if (const auto* name = pattern.as<source::Name>();
      name != nullptr && binds != Binds::Nothing && name->name != "nil") {
    frame_.names[name->name] = binds == Binds::Var ? bound(given, Binding::Keyword::Var) : given;
    return then();
  }
  if (const auto* group = pattern.as<source::Group>())
    return matchElements(group->elements, 0, given, binds, then, otherwise);
  const auto* call = pattern.as<source::Invocation>();
  const auto* dot = (call != nullptr ? *call->callee : pattern).as<source::Dot>();
  if (subject.knownCase) {
    if (dot == nullptr) throw CannotLift("this pattern");
    if (subject.enumeration->cases[*subject.knownCase].name != dot->name) return otherwise();
    if (call == nullptr) return then();
    if (call->arguments.size() == 1)
      return matchPattern(*call->arguments[0].value, {given}, binds, then, otherwise);
    return matchElements(call->arguments, 0, given, binds, then, otherwise);
  }
  if (isEnum(given.shape)) {
    return forEachCase(
        given, [&](const Subject& known) { matchPattern(pattern, known, binds, then, otherwise); });
  }
  if (given.shape.type.is(TypeKind::Optional)) {
    const Variable unwrapped{ids_.next<VariableId>(), given.shape.type.inner()};
    if (isName(pattern, "nil") || (dot != nullptr && dot->name == "none")) {
      return emit(
          If{unaryOf(UnaryOp::IsNil, TypeKind::Bool, given.code), nested(then), nested(otherwise)});
    }
    const auto* some = pattern.as<source::Postfix>();
    const bool spelled = dot != nullptr && dot->name == "some";
    const Term* inner = some != nullptr ? some->operand.get()
                        : !spelled      ? &pattern
                        : call != nullptr && !call->arguments.empty()
                            ? call->arguments[0].value.get()
                            : nullptr;
    const Then inside = [&] {
      if (inner == nullptr) return then();
      matchPattern(*inner, {{refTo(unwrapped), given.shape.parts[0]}}, binds, then, otherwise);
    };
    return emit(If{given.code, nested(inside), nested(otherwise), unwrapped});
  }
  frame_.names["the subject"] = given;
  const source::Condition condition{testFor(pattern, termOf(source::Name{"the subject"}))};
  test({&condition, 1}, then, otherwise);
}

void Lifter::select(std::span<const source::Selection::Case> cases, const Subject& subject,
                    const Sink* sink) {
  if (cases.empty()) return emit(Jump{JumpKind::Trap});
  const source::Selection::Case& first = cases[0];
  const auto outer = frame_.names;
  const Then later = [&] {
    frame_.names = outer;
    select(cases.subspan(1), subject, sink);
  };
  const Then body = [&] {
    source::Lines written = first.body;
    const auto* exit = written.empty() ? nullptr : written.back().as<source::Exit>();
    if (exit != nullptr && exit->kind == source::Exit::Kind::Break) written.pop_back();
    lines(written, sink);
  };
  const Then guarded = [&] {
    test(first.where ? source::Conditions{{first.where}} : source::Conditions{}, body, later);
  };
  // A switch is exhaustive, so its last case needs no test unless it binds something.
  const auto binds = [](const source::TermPtr& pattern) {
    return !pattern->is<source::Name>() && !pattern->is<source::Dot>();
  };
  if (first.patterns.empty() || (cases.size() == 1 && std::ranges::none_of(first.patterns, binds)))
    return body();
  const std::function<void(std::size_t)> from = [&](std::size_t position) {
    if (position == first.patterns.size()) return later();
    matchPattern(*first.patterns[position], subject, Binds::Nothing, guarded,
                 [&] { from(position + 1); });
  };
  from(0);
}

void Lifter::branch(const source::Selection& node, const Sink* sink) {
  const Changed names(frame_.names, frame_.names);
  const Changed inSwitch(frame_.inSwitch, true);
  Value subject = value(*node.subject);
  if (isEnum(subject.shape))
    return forEachCase(subject, [&](const Subject& known) { select(node.cases, known, sink); });
  if (!subject.code.is<VariableRef>() && !subject.code.is<TupleLiteral>()) subject = bound(subject);
  select(node.cases, {subject}, sink);
}

}  // namespace wrtcheck::lift

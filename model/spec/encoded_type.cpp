#include "model/spec/encoded_type.h"

#include <array>
#include <string_view>

#include "model/signature/overloaded.h"

namespace wrtcheck::spec {
namespace {

using Encoded = EncodedType;

Term between(Term number, int least, int most) { return number > least - 1 && number <= most; }

class ManglingBuilder {
 public:
  explicit ManglingBuilder(const Logic& logic) : logic_(logic) {}

  void code(Term condition, std::string_view letters) {
    for (const char letter : letters) pieces_.push_back({condition, letter});
  }
  void type(Term condition, Term type) { pieces_.push_back({condition, type}); }

  // The result, then `y`, one bare parameter or a tuple of them.
  void signature(const Encoded& function, bool hasNoDerivative) {
    const auto& parameters = function.parameters;
    const Term tuple = parameters.at(1).present || parameters[0].variadic;
    type(logic_.truth(true), function.result);
    code(!parameters[0].present, "y");
    for (const Encoded::Parameter& parameter : parameters) {
      type(parameter.present, parameter.type);
      if (hasNoDerivative) code(parameter.noDerivative, "Yk");
      code(parameter.ownership.is(Encoded::Ownership::Inout), "z");
      code(parameter.ownership.is(Encoded::Ownership::Shared), "h");
      code(parameter.ownership.is(Encoded::Ownership::Owned), "n");
      code(parameter.isolated, "Yi");
      code(parameter.sending, "Yu");
      code(parameter.variadic, "d");
      if (&parameter == &parameters.front()) code(tuple, "_");
    }
    code(tuple, "t");
  }

  // `plain` says when a function of Swift's own convention has its usual kind.
  void kind(const Encoded& function, Term plain) {
    code(function.convention.is(Encoded::Convention::Thin), "Xf");
    code(function.convention.is(Encoded::Convention::C), "XC");
    code(function.convention.is(Encoded::Convention::Block), "XB");
    code(plain && function.nonEscaping, "XE");
    code(plain && !function.nonEscaping, "c");
  }

  [[nodiscard]] const Encoding& pieces() const { return pieces_; }

 private:
  const Logic& logic_;
  Encoding pieces_;
};

// Each mask is set under its condition. Fields that overlapped would collide here too.
Terms flagWord(const Logic& logic, const std::vector<std::pair<Term, std::uint32_t>>& masks) {
  Terms bits;
  for (std::uint32_t bit = 1; bit != 0; bit <<= 1U) {
    Terms setters;
    for (const auto& [condition, mask] : masks) {
      if ((mask & bit) != 0) setters.push_back(condition);
    }
    bits.push_back(logic.any(setters));
  }
  return bits;
}

Term mayBeEqual(const Logic& logic, const Piece& left, const Piece& right) {
  return std::visit(
      Overloaded{[&](char a, char b) { return logic.truth(a == b); },
                 [](const Term& a, const Term& b) { return a == b; },
                 [&](const Terms& a, const Terms& b) { return allEqual(logic, a, b); },
                 // The address of a type could have any bits.
                 [&](const Term&, const Terms&) { return logic.truth(true); },
                 [&](const Terms&, const Term&) { return logic.truth(true); },
                 [&](const auto&, const auto&) { return logic.truth(false); }},
      left.value, right.value);
}

}  // namespace

Term allEqual(const Logic& logic, const Terms& left, const Terms& right) {
  Terms each;
  for (std::size_t i = 0; i < left.size(); ++i) each.push_back(left[i] == right[i]);
  return logic.all(each);
}

EncodedType::EncodedType(const Logic& logic, const std::string& name, unsigned parameterCount)
    : result(logic.integer(name + "-result")),
      convention(logic.integer(name + "-convention")),
      kind(logic.integer(name + "-differentiability")),
      throwing(logic.integer(name + "-throwing")),
      thrown(logic.integer(name + "-thrown")),
      isolation(logic.integer(name + "-isolation")),
      actor(logic.integer(name + "-actor")),
      nonEscaping(logic.boolean(name + "-non-escaping")),
      async(logic.boolean(name + "-async")),
      sendable(logic.boolean(name + "-sendable")),
      sendingResult(logic.boolean(name + "-sending-result")) {
  for (unsigned i = 0; i < parameterCount; ++i) {
    const std::string stem = name + "-parameter" + std::to_string(i);
    parameters.push_back({logic.boolean(stem), logic.integer(stem + "-type"),
                          logic.integer(stem + "-ownership"),
                          logic.boolean(stem + "-no-derivative"), logic.boolean(stem + "-variadic"),
                          logic.boolean(stem + "-isolated"), logic.boolean(stem + "-sending")});
  }
}

Terms EncodedType::numbers() const {
  Terms all{result, convention, kind, throwing, thrown, isolation, actor};
  for (const Parameter& each : parameters) all.insert(all.end(), {each.type, each.ownership});
  return all;
}

Terms EncodedType::flags() const {
  Terms all{nonEscaping, async, sendable, sendingResult};
  for (const Parameter& each : parameters) {
    all.insert(all.end(),
               {each.present, each.noDerivative, each.variadic, each.isolated, each.sending});
  }
  return all;
}

Term EncodedType::valid(const Logic& logic) const {
  const Term differentiable = !kind.is(Kind::None);
  Terms rules{result > -1,
              thrown > -1,
              actor > -1,
              between(convention, 0, 3),
              between(kind, 0, 4),
              between(throwing, 0, 2),
              between(isolation, 0, 3),
              implies(nonEscaping, convention.is(Convention::Swift)),
              throwing.is(Throwing::Typed) || thrown == 0,
              isolation.is(ast::Isolation::MainActor) || actor == 0};
  Terms varying;
  Term previous = logic.truth(true);
  for (const Parameter& each : parameters) {
    const Term bare = each.ownership.is(Ownership::Default) && !each.noDerivative;
    rules.insert(rules.end(),
                 {each.type > -1, between(each.ownership, 0, 3), implies(each.present, previous),
                  implies(!each.present, bare && each.type == 0 && !each.variadic &&
                                             !each.isolated && !each.sending),
                  implies(each.variadic, bare), implies(each.noDerivative, differentiable),
                  implies(each.sending, each.ownership.is(Ownership::Owned, Ownership::Inout))});
    varying.push_back(each.present && !each.noDerivative);
    previous = each.present;
  }
  return logic.all(rules) && implies(differentiable, logic.any(varying));
}

Term EncodedType::existedIn2019(const Logic& logic) const {
  Terms later{async,
              sendable,
              sendingResult,
              throwing.is(Throwing::Typed),
              !isolation.is(ast::Isolation::None),
              kind.is(Kind::Forward, Kind::Plain)};
  for (const Parameter& each : parameters) later.push_back(each.isolated || each.sending);
  return !logic.any(later);
}

ast::FunctionType EncodedType::written(const Valuation& values) const {
  using enum ast::Differentiability;
  constexpr std::array<std::optional<ast::Differentiability>, 5> kinds{
      std::nullopt, Forward, Reverse, Unspecified, Linear};
  constexpr std::array conventions{ast::Convention::Default, ast::Convention::Block,
                                   ast::Convention::Thin, ast::Convention::C};
  constexpr std::array ownerships{ast::Ownership::Default, ast::Ownership::Inout,
                                  ast::Ownership::Shared, ast::Ownership::Owned};
  const auto at = [&](const auto& table, Term number) {
    return table.at(static_cast<std::size_t>(values.value(number)));
  };
  const ast::Type number(ast::Library::Float);
  ast::FunctionType type{.result = number,
                         .differentiability = at(kinds, kind),
                         .convention = at(conventions, convention),
                         .isolation = static_cast<ast::Isolation>(values.value(isolation)),
                         .sendable = values.holds(sendable),
                         .sendingResult = values.holds(sendingResult)};
  type.effects.async = values.holds(async);
  if (!values.holds(throwing.is(Throwing::No))) type.effects.throwing = ast::Throwing::Throws;
  if (values.holds(throwing.is(Throwing::Typed))) type.effects.thrown = number;
  for (const Parameter& each : parameters) {
    if (!values.holds(each.present)) break;
    type.parameters.push_back({.type = number,
                               .ownership = at(ownerships, each.ownership),
                               .noDerivative = values.holds(each.noDerivative),
                               .variadic = values.holds(each.variadic),
                               .sending = values.holds(each.sending),
                               .isolated = values.holds(each.isolated)});
  }
  return type;
}

// A function had one kind, so either its convention or its differentiability had to go. We let the
// convention stay; the other choice would collide as well. `@noDerivative` had no code.
Encoding mangling2019(const Logic& logic, const EncodedType& type) {
  ManglingBuilder mangling(logic);
  mangling.signature(type, false);
  mangling.code(type.throwing.is(Encoded::Throwing::Untyped), "K");
  const Term native = type.convention.is(Encoded::Convention::Swift);
  const Term reverse = native && type.kind.is(Encoded::Kind::Reverse);
  const Term linear = native && type.kind.is(Encoded::Kind::Linear);
  mangling.code(reverse && type.nonEscaping, "XF");
  mangling.code(reverse && !type.nonEscaping, "XG");
  mangling.code(linear && type.nonEscaping, "XH");
  mangling.code(linear && !type.nonEscaping, "XI");
  mangling.kind(type, native && type.kind.is(Encoded::Kind::None));
  return mangling.pieces();
}

Encoding manglingToday(const Logic& logic, const EncodedType& type) {
  ManglingBuilder mangling(logic);
  mangling.signature(type, true);
  mangling.code(type.async, "Ya");
  mangling.code(type.sendable, "Yb");
  mangling.code(type.throwing.is(Encoded::Throwing::Untyped), "K");
  mangling.type(type.throwing.is(Encoded::Throwing::Typed), type.thrown);
  mangling.code(type.throwing.is(Encoded::Throwing::Typed), "YK");
  mangling.code(type.kind.is(Encoded::Kind::Reverse), "Yjr");
  mangling.code(type.kind.is(Encoded::Kind::Forward), "Yjf");
  mangling.code(type.kind.is(Encoded::Kind::Plain), "Yjd");
  mangling.code(type.kind.is(Encoded::Kind::Linear), "Yjl");
  mangling.type(type.isolation.is(ast::Isolation::MainActor), type.actor);
  mangling.code(type.isolation.is(ast::Isolation::MainActor), "Yc");
  mangling.code(type.isolation.is(ast::Isolation::Erased), "YA");
  mangling.code(type.isolation.is(ast::Isolation::Nonsending), "YC");
  mangling.code(type.sendingResult, "YT");
  mangling.kind(type, type.convention.is(Encoded::Convention::Swift));
  return mangling.pieces();
}

Encoding metadataToday(const Logic& logic, const EncodedType& type) {
  using enum Encoded::Ownership;
  using enum Encoded::Convention;
  using enum Encoded::Kind;
  const auto& parameters = type.parameters;
  std::vector<Terms> parameterFlags;
  Terms flagged;
  std::vector<std::pair<Term, std::uint32_t>> flags;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Encoded::Parameter& each = parameters[i];
    const Term last = i + 1 < parameters.size() ? !parameters[i + 1].present : logic.truth(true);
    flags.emplace_back(each.present && last, i + 1);
    parameterFlags.push_back(flagWord(logic, {{each.ownership.is(Inout), 1},
                                              {each.ownership.is(Shared), 2},
                                              {each.ownership.is(Owned), 3},
                                              {each.variadic, 0x80},
                                              {each.noDerivative, 0x200},
                                              {each.isolated, 0x400},
                                              {each.sending, 0x800}}));
    flagged.push_back(logic.any(parameterFlags.back()));
  }
  const Term typed = type.throwing.is(Encoded::Throwing::Typed);
  const Term onActor = type.isolation.is(ast::Isolation::MainActor);
  const Terms kind = flagWord(logic, {{type.kind.is(Forward), 1},
                                      {type.kind.is(Reverse), 2},
                                      {type.kind.is(Plain), 3},
                                      {type.kind.is(Linear), 4}});
  const Terms extended = flagWord(logic, {{typed, 0x1},
                                          {type.isolation.is(ast::Isolation::Erased), 0x2},
                                          {type.isolation.is(ast::Isolation::Nonsending), 0x4},
                                          {type.sendingResult, 0x10}});
  flags.insert(flags.end(), {{type.convention.is(Block), 0x1'0000},
                             {type.convention.is(Thin), 0x2'0000},
                             {type.convention.is(C), 0x3'0000},
                             {!type.throwing.is(Encoded::Throwing::No), 0x0100'0000},
                             {logic.any(flagged), 0x0200'0000},
                             {type.convention.is(Swift) && !type.nonEscaping, 0x0400'0000},
                             {logic.any(kind), 0x0800'0000},
                             {onActor, 0x1000'0000},
                             {type.async, 0x2000'0000},
                             {type.sendable, 0x4000'0000},
                             {logic.any(extended), 0x8000'0000}});

  Encoding record{{logic.truth(true), flagWord(logic, flags)}, {logic.truth(true), type.result}};
  for (const Encoded::Parameter& each : parameters) record.push_back({each.present, each.type});
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    record.push_back({parameters[i].present && logic.any(flagged), parameterFlags[i]});
  }
  record.insert(record.end(), {{logic.any(kind), kind},
                               {onActor, type.actor},
                               {logic.any(extended), extended},
                               {typed, type.thrown}});
  return record;
}

// The usual table for comparing two strings, from their ends. Z3 is far slower on the same
// question about lists.
Term sameSequence(const Logic& logic, const Encoding& left, const Encoding& right) {
  // Entry j says that what is left of `left` equals `right` from piece j on.
  Terms row(right.size() + 1, logic.truth(true));
  for (std::size_t j = right.size(); j-- > 0;) row[j] = !right[j].present && row[j + 1];
  for (std::size_t i = left.size(); i-- > 0;) {
    Term matched = logic.truth(false);  // Piece i with the next one there, and so on to the end.
    Terms next = row;
    next.back() = !left[i].present && row.back();
    for (std::size_t j = right.size(); j-- > 0;) {
      matched = ite(right[j].present, mayBeEqual(logic, left[i], right[j]) && row[j + 1], matched);
      next[j] = ite(left[i].present, matched, row[j]);
    }
    row = std::move(next);
  }
  return row.front();
}

std::string spelled(const Encoding& mangling, const Valuation& values) {
  std::string text;
  for (const Piece& piece : mangling) {
    if (!values.holds(piece.present)) continue;
    const char* letter = std::get_if<char>(&piece.value);
    text += letter != nullptr ? std::string(1, *letter) : "Sf";
  }
  return text;
}

}  // namespace wrtcheck::spec

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "harness/package/lift/reader.h"

namespace wrtcheck::lift::source {
namespace {

using TokenKind = syntax::Token::Kind;

constexpr int assignmentPower = 0;
constexpr int choicePower = 1;
constexpr int coalescingPower = 5;
constexpr int castPower = 6;

// An operator that the user has declared is taken for a multiplication.
int powerOf(std::string_view op) {
  const auto among = [&](std::initializer_list<std::string_view> each) {
    return std::ranges::find(each, op) != each.end();
  };
  if (op == "?") return choicePower;
  if (op == "||") return 2;
  if (op == "&&") return 3;
  if (among({"<", ">", "<=", ">=", "==", "!=", "===", "!==", "~="})) return 4;
  if (op == "??") return coalescingPower;
  if (among({"..<", "..."})) return castPower + 1;
  if (among({"+", "-", "&+", "&-", "|", "^"})) return castPower + 2;
  return op.ends_with('=') ? assignmentPower : castPower + 3;
}

bool endsOperand(const syntax::Token& next) {
  return !next.isAttached() || next.kind == TokenKind::Close || next.is(",") || next.is(":") ||
         next.is(";");
}

bool isPostfixOperator(const syntax::Cursor& in) {
  if (in.atAttached("...")) return endsOperand(in.peek(1));
  return (in.atAttached("!") || in.atAttached("?")) &&
         !(in.peek(1).is("=") && in.peek(1).isAttached());
}

// Whether the bracket that comes next has a colon that is not of a ternary.
bool isDictionary(const syntax::Cursor& in) {
  for (std::size_t i = in.position() + 1; i < in.peek().close; i = in.after(i)) {
    if (in[i].is(":") || (in[i].is("?") && !in[i].isAttached())) return in[i].is(":");
  }
  return false;
}

// { $0 + $1 }
TermPtr closureFor(const std::string& op) {
  Routine code{.kind = Routine::Kind::Closure};
  code.body.lines.push_back({{Effect{termOf(Infix{op, termOf(Name{"$0"}), termOf(Name{"$1"})})}}});
  return termOf(Lambda{std::make_shared<const Routine>(std::move(code))});
}

}  // namespace

// In tokens, of the operator that comes next. Only one that starts with a dot may have dots in it.
std::size_t Reader::operatorLength() const {
  const bool dotted = in_.peek().text.starts_with('.');
  std::size_t length = 0;
  while (in_.peek(length).kind == TokenKind::Operator &&
         (length == 0 || in_.peek(length).isAttached()) &&
         (dotted || !in_.peek(length).text.starts_with('.'))) {
    ++length;
  }
  return length == 1 && in_.at(".") ? 0 : length;
}

std::string Reader::takeOperator(std::size_t length) {
  std::string op;
  for (; length > 0; --length) op += in_.next().text;
  return op;
}

TermPtr Reader::expression(int least) {
  syntax::Cursor::Level level(in_);
  TermPtr left = prefixed();
  for (;; level.wrap()) {
    if ((in_.at("as") || in_.at("is")) && least <= castPower) {
      const bool tests = in_.next().is("is") || in_.atAttached("?") || in_.atAttached("!");
      if (in_.atAttached("?") || in_.atAttached("!")) in_.next();
      left = termOf(Cast{left, type()});
      if (tests) left = termOf(Foreign{"a cast at run time"});
      continue;
    }
    const std::size_t start = in_.position();
    const std::size_t length = operatorLength();
    // One with a space only before it starts the next statement.
    if (length == 0 || (!in_.peek().isAttached() && !endsOperand(in_.peek(length)))) return left;
    const std::string op = takeOperator(length);
    const int power = powerOf(op);
    if (power < least) {
      in_.moveTo(start);
      return left;
    }
    if (power == choicePower) {
      const TermPtr middle = expression(choicePower);
      in_.expect(":");
      left = termOf(Choice{left, middle, expression(choicePower)});
    } else {
      left = termOf(Infix{op, left, expression(power == coalescingPower ? power : power + 1)});
    }
  }
}

TermPtr Reader::prefixed() {
  const syntax::Cursor::Level level(in_);
  if (in_.accept("try")) {
    const std::string mark(in_.atAttached("!") || in_.atAttached("?") ? in_.next().text : "");
    return termOf(Prefix{"try" + mark, expression(choicePower)});
  }
  if (in_.at("let") || in_.at("var"))
    return termOf(Prefix{std::string(in_.next().text), prefixed()});
  if ((in_.at("copy") || in_.at("consume")) && in_.peek(1).isWord() && !in_.peek(1).startsLine() &&
      (in_.peek(1).isName() || in_.peek(1).is("self"))) {
    if (in_.next().is("consume")) return prefixed();
    copied_.emplace_back(in_.peek().name());
    return postfixed(termOf(Prefix{"copy", primary()}));
  }
  const std::size_t length = operatorLength();
  if (length == 0) return postfixed(primary());
  const std::string op = takeOperator(length);
  if (in_.at(")") || in_.at(",")) return closureFor(op);
  return termOf(Prefix{op, prefixed()});
}

TermPtr Reader::postfixed(TermPtr term) {
  syntax::Cursor::Level level(in_);
  for (;; level.wrap()) {
    const bool sameLine = !in_.peek().startsLine();
    if (in_.at(".") && operatorLength() == 0) {
      in_.next();
      // `pair.0.1` has one token for both positions.
      std::string_view names = in_.next().name();
      for (std::size_t dot = 0; (dot = names.find('.')) != std::string_view::npos;
           names.remove_prefix(dot + 1)) {
        term = termOf(Dot{term, std::string(names.substr(0, dot))});
      }
      term = termOf(Dot{term, std::string(names)});
    } else if (sameLine && in_.accept("(")) {
      term = termOf(Invocation{term, arguments(")")});
    } else if (sameLine && in_.accept("[")) {
      term = termOf(Indexing{term, arguments("]")});
    } else if (sameLine && allowsTrailing_ && in_.at("{") && !in_.peek(1).is("didSet") &&
               !in_.peek(1).is("willSet")) {
      Invocation call = term->is<Invocation>() ? term->get<Invocation>() : Invocation{term, {}};
      call.arguments.push_back({"", closure(), true});
      term = termOf(std::move(call));
    } else if (isPostfixOperator(in_)) {
      term = termOf(Postfix{std::string(in_.next().text), term});
    } else {
      return term;
    }
  }
}

Arguments Reader::arguments(std::string_view close) {
  const bool outer = std::exchange(allowsTrailing_, true);
  Arguments found;
  in_.listUntil(close, [&] {
    Argument argument;
    if (in_.peek().isWord() && in_.peek(1).is(":")) {
      argument.label = in_.next().name();
      in_.next();
    }
    argument.value = expression();
    found.push_back(std::move(argument));
  });
  allowsTrailing_ = outer;
  return found;
}

TermPtr Reader::number() {
  std::string text(in_.next().text);
  const bool hexadecimal = text.starts_with("0x");
  // The lexer takes the sign of an exponent for an operator.
  if (!hexadecimal && (text.ends_with('e') || text.ends_with('E'))) {
    text += in_.next().text;
    text += in_.next().text;
  }
  std::erase(text, '_');
  const bool integral = text.find_first_of(hexadecimal ? ".pP" : ".eE") == std::string::npos;
  return termOf(Number{std::strtod(text.c_str(), nullptr), integral});
}

TermPtr Reader::named() {
  const syntax::Token& word = in_.next();
  Name found{std::string(word.is("_") ? word.text : word.name())};
  if (in_.atAttached("<") && std::isupper(static_cast<unsigned char>(word.text[0])) != 0) {
    const std::size_t start = in_.position();
    try {
      found.arguments = typeArguments();
    } catch (const syntax::ParseError&) {
      in_.moveTo(start);  // It is a comparison.
    }
  }
  return termOf(std::move(found));
}

TermPtr Reader::primary() {
  const syntax::Token& token = in_.peek();
  if (token.kind == TokenKind::Number) return number();
  if (token.kind == TokenKind::Literal) {
    in_.next();
    while (in_.atAttached("(")) in_.moveTo(in_.after(in_.position()) + 1);  // An interpolation.
    return termOf(Text{});
  }
  if (in_.at("if") || in_.at("switch")) {
    return termOf(
        Branching{std::make_shared<const Line>(in_.at("if") ? conditional() : selection())});
  }
  if (token.isName() || token.is("self") || token.is("Self") || token.is("super") ||
      token.is("nil") || token.is("true") || token.is("false")) {
    return named();
  }
  if (in_.at("{")) return closure();
  if (in_.accept(".")) return termOf(Dot{nullptr, std::string(in_.next().name())});
  if (in_.accept("\\") || token.kind == TokenKind::Pound) {
    while (in_.peek().isAttached() && (in_.at(".") || in_.peek().isWord())) in_.next();
    if (token.kind == TokenKind::Pound) in_.next();
    return termOf(Foreign{token.kind == TokenKind::Pound ? "a macro" : "a key path"});
  }
  if (in_.at("[") && isDictionary(in_)) {
    in_.moveTo(token.close + 1);
    return termOf(Foreign{"a dictionary"});
  }
  if (in_.accept("[")) return termOf(List{arguments("]")});
  if (!in_.accept("(")) in_.expected("an expression that can be lifted");
  Arguments elements = arguments(")");
  return elements.size() == 1 ? elements[0].value : termOf(Group{std::move(elements)});
}

TermPtr Reader::closure() {
  Routine code{.kind = Routine::Kind::Closure};
  const std::size_t close = in_.next().close;
  std::size_t ahead = in_.position();
  while (ahead < close && !in_[ahead].is("in") && !in_[ahead].is("for")) ahead = in_.after(ahead);
  if (in_[ahead].is("in")) {
    code.attributes = attributes();
    if (in_.at("[")) in_.moveTo(in_.after(in_.position()));
    if (in_.at("(")) code.inputs = inputs(Routine::Kind::Closure);
    while (in_.peek().isName()) {
      code.inputs.push_back({.name = std::string(in_.next().name())});
      in_.accept(",");
    }
    effects();
    if (in_.accept("->")) code.result = type();
    in_.expect("in");
  }
  code.body.lines = lines();
  in_.expect("}");
  return termOf(Lambda{std::make_shared<const Routine>(std::move(code))});
}

}  // namespace wrtcheck::lift::source

#include <utility>

#include "harness/package/lift/reader.h"

namespace wrtcheck::lift::source {

Lines Reader::block() {
  const syntax::Cursor::Level level(in_);
  in_.expect("{");
  Lines found = lines();
  in_.expect("}");
  return found;
}

// Up to the end of a block or of a case.
Lines Reader::lines() {
  const bool outer = std::exchange(allowsTrailing_, true);
  Lines found;
  while (!in_.at("}") && !in_.at("case") && !in_.at("default") &&
         !(in_.at("@") && in_.peek(1).is("unknown"))) {
    if (!in_.accept(";")) statement(found);
  }
  allowsTrailing_ = outer;
  return found;
}

TermPtr Reader::beforeBlock() {
  const bool outer = std::exchange(allowsTrailing_, false);
  TermPtr found = expression(1);  // It stops at a `=`.
  allowsTrailing_ = outer;
  return found;
}

void Reader::statement(Lines& found) {
  const auto add = [&](auto node) { found.push_back({{std::move(node)}}); };
  if (in_.peek().isName() && in_.peek(1).is(":")) in_.moveTo(in_.position() + 2);  // A label.
  if (in_.at("@") || in_.at("func")) {
    const Attributes own = attributes();
    if (!in_.at("func")) in_.expected("a function");
    add(Nested{std::make_shared<const Routine>(routine(own))});
  } else if (in_.at("let") || in_.at("var")) {
    bindings(found);
  } else if (in_.at("if")) {
    found.push_back(conditional());
  } else if (in_.at("switch")) {
    found.push_back(selection());
  } else if (in_.accept("for")) {
    found.push_back(forIn());
  } else if (in_.accept("do")) {
    found.push_back(scoped());
  } else if (in_.accept("guard")) {
    Guarded guard{conditions(), {}};
    in_.expect("else");
    guard.otherwise = block();
    add(std::move(guard));
  } else if (in_.accept("while")) {
    add(WhileLoop{conditions(), block()});
  } else if (in_.accept("repeat")) {
    add(RepeatLoop{block()});
    in_.expect("while");
    expression();
  } else if (in_.accept("defer")) {
    add(Deferred{block()});
  } else if (in_.at("break") || in_.at("continue")) {
    add(Exit{in_.next().is("break") ? Exit::Kind::Break : Exit::Kind::Continue});
    if (in_.peek().isName() && !in_.peek().startsLine()) in_.next();
  } else if (in_.accept("throw")) {
    add(Exit{Exit::Kind::Throw, expression()});
  } else if (in_.accept("return")) {
    const bool bare = in_.at("}") || in_.at(";") || in_.at("case") || in_.at("default");
    add(Exit{Exit::Kind::Return, bare ? nullptr : expression()});
  } else {
    add(Effect{expression()});
  }
}

void Reader::bindings(Lines& found) {
  const bool isVar = in_.next().is("var");
  do {
    Declaration declared{isVar, primary()};
    if (in_.accept(":")) declared.type = type();
    if (in_.accept("=")) declared.value = expression();
    found.push_back({{std::move(declared)}});
  } while (in_.accept(","));
}

Conditions Reader::conditions() {
  Conditions found;
  do {
    Condition condition;
    if (in_.at("let") || in_.at("var")) {
      const std::string keyword(in_.next().text);
      condition.value = primary();
      condition.pattern = termOf(Prefix{keyword, termOf(Postfix{"?", condition.value})});
      if (in_.accept(":")) type();
      if (in_.accept("=")) condition.value = beforeBlock();
    } else {
      if (in_.accept("case")) {
        condition.pattern = beforeBlock();
        in_.expect("=");
      }
      condition.value = beforeBlock();
    }
    found.push_back(std::move(condition));
  } while (in_.accept(","));
  return found;
}

Line Reader::conditional() {
  const syntax::Cursor::Level level(in_);
  in_.expect("if");
  Conditional found{conditions(), block(), {}};
  if (in_.accept("else")) found.otherwise = in_.at("if") ? Lines{conditional()} : block();
  return {{std::move(found)}};
}

Line Reader::selection() {
  const syntax::Cursor::Level level(in_);
  in_.expect("switch");
  Selection found{beforeBlock(), {}};
  in_.expect("{");
  while (!in_.accept("}")) {
    Selection::Case each;
    attributes();
    if (!in_.accept("default")) {
      in_.expect("case");
      do {
        each.patterns.push_back(beforeBlock());
        if (in_.accept("where")) each.where = beforeBlock();
      } while (in_.accept(","));
    }
    in_.expect(":");
    each.body = lines();
    found.cases.push_back(std::move(each));
  }
  return {{std::move(found)}};
}

Line Reader::forIn() {
  ForIn found{primary(), {}, {}};
  if (in_.accept(":")) type();
  in_.expect("in");
  found.sequence = beforeBlock();
  if (in_.accept("where")) {
    found.body.push_back({{Conditional{{{beforeBlock()}}, block(), {}}}});
  } else {
    found.body = block();
  }
  return {{std::move(found)}};
}

Line Reader::scoped() {
  Scoped found{block(), {}};
  while (in_.accept("catch")) {
    while (!in_.at("{") && in_.peek().kind != syntax::Token::Kind::End) in_.next();
    found.handler = block();
    found.catches = true;
  }
  return {{std::move(found)}};
}

}  // namespace wrtcheck::lift::source

#include <gtest/gtest.h>

#include <algorithm>

#include "generators/properties/for_all.h"
#include "model/spec/model.h"
#include "oracles/reference/checker.h"
#include "tests/oracles/reference/shorthand.h"

namespace wrtcheck::reference {
namespace {

TEST(ReferenceProperty, EqualsTheModelInEachDialect) {
  spec::Model model;
  double cases = 0;
  double decided = 0;
  EXPECT_TRUE(generators::holdsForAllCases(
      "the model equals the reference",
      [&](const ast::Case& program) -> std::optional<std::string> {
        const ast::Subject subject(program);
        for (const ast::Dialect dialect : ast::allDialects()) {
          const ast::Verdict specified = model.judge(subject, {dialect});
          const ast::Verdict implemented = check(subject, dialect);
          const auto isUndecided = [](const ast::Outcome& outcome) {
            return std::holds_alternative<ast::Undecided>(outcome);
          };
          ++cases;
          if (std::ranges::none_of(specified.outcomes, isUndecided) &&
              std::ranges::none_of(implemented.outcomes, isUndecided) && !subject.sites.empty()) {
            ++decided;
          }
          if (const auto site = ast::firstConflict(specified, implemented)) {
            return std::string(name(dialect)) + "\nmodel: " + describe(specified.outcomes[*site]) +
                   "\nreference: " + describe(implemented.outcomes[*site]);
          }
        }
        return std::nullopt;
      }));
  // An undecided site contradicts nothing, so a judge that gave up would pass.
  EXPECT_GE(decided / cases, 0.95);
}

// Each answer is what Swift 6.3.1 does, where it can be decided.
TEST(ModelAndReference, AgreeWithTheCompilerOnRareCombinations) {
  const std::vector<std::pair<std::string, std::string>> table{
      {"func f(x: @D (F, @noDerivative F) -> F) -> @D (F, F) -> F { x }",
       "p 0 / r 0; p 0 1 / r 0; conv-other"},
      {"func f(x: @autoclosure @D (F) -> Int) {}", "type-result"},
      {"func f(x: @D (@D (Int) -> F) -> F) {}", "signature-invalid; type-param"},
      {"func f(x: @D (F, @noDerivative Int...) -> F) {}", "noderivative-position type-param"},
      {"@D func f(x: Int, y: (@noDerivative F) -> F) -> F { 1 }",
       "wrt-empty; noderivative-position"},
      {"func f(x: @escaping () -> F) -> @D () -> F { x }", "type-no-params; signature-invalid"},
      {"extension N { @D @D subscript(x: F) -> F { get { x } set {} } }",
       "attr-duplicate; result-void"},
      {"extension S { @D(wrt: t) subscript(t: (F, F)...) -> F { 1 } }", "wrt-not-differentiable"},
      {"class C: Df {}; protocol P {}; extension P where Self: C { @D var p: F { get { 1 } set {} "
       "} }",
       "result-void"},
      {"protocol P { @D func f<T>(x: T, y: inout F) }\n"
       "struct K: P { @D(where T: Equatable) func f<T>(x: T, y: inout F) {} }",
       "p 1 / r 0; witness-match; p 1 / r 0"},
      {"protocol P: Df { @D func f() -> F }; protocol Q: P { @differentiable(_forward) func f() -> "
       "F }",
       "p 0 / r 0; attr-kind; class-override"},
      {"func f(x: F) throws -> F { x }\n"
       "@derivative(of: f) func g(x: F) -> (value: F, pullback: (F) -> F) { fatalError() }",
       "deriv-lookup"},
      {"extension N { mutating func f(x: F) -> F { x }\n"
       "@transpose(of: f, wrt: 0) mutating func t(v: F) -> F { v } }",
       "deriv-lookup"},
      {"func f(x: F) -> (a: F, b: F) { (x, x) }\n"
       "@derivative(of: f) func g(x: F) -> (value: (F, F), pullback: (F, F) -> F) { fatalError() }",
       "p 0 / r 0 1"},
      {"func f(x: F, h: () -> F) -> F { x }\n"
       "@derivative(of: f) func g(x: F, h: @escaping () -> F) -> (value: F, pullback: (F) -> F) { "
       "fatalError() }",
       "deriv-lookup"},
      {"var g: F { @D get { 1 } }", "no-parameters"},
      {"func f(x: F) -> F { x }; @transpose(of: f, wrt: self) func t(v: F) -> F { v }",
       "transpose"},
      {"func t(g: [@D (F) -> F]) {}; func t(g: [(F) -> F]) {}", "p 0 / r 0; conv-other"},
      {"protocol P { @D func f(x: F) -> F }; protocol R: P { @_nonoverride func f(x: F) -> F }",
       "p 0 / r 0; -"},
      {"@D(where T == (F, F)) func f<T>(t: T, x: F) -> F { x }", "?"},
      {"class C: Df {}; protocol P {}; extension P { @D(where Self: C) var p: F { get { 1 } set {} "
       "} }",
       "p 0 / r 0 and p 0 1 / r 0"},
      {"extension F { @D(wrt: (self, 1)) @D subscript(x: Int, y: F) -> F { get { y } set {} } }",
       "attr-duplicate; p 1 2 / r 0 and p 0 2 3 / r 0"},
      {"func f<T>(x: @D (@noDerivative T...) -> F) {}", "noderivative-position"},
      {"extension Optional { init(_ x: F) { self = nil }\n"
       "@derivative(of: init(_:)) static func g(_ x: F) -> (value: Self, pullback: F) { "
       "fatalError() } }",
       "?"},
      // The memberwise initializer matches as well.
      {"extension S { init(x: F) { v = x }\n"
       "@derivative(of: init) static func g(x: F) -> (value: S, pullback: (TV) -> F) { "
       "fatalError() } }",
       "?"},
  };
  spec::Model model;
  for (const auto& [source, answer] : table) {
    const ast::Case program = parseShorthand(source);
    const ast::Subject subject(program);
    EXPECT_EQ(summarize(subject, model.judge(subject)), answer) << "model: " << source;
    EXPECT_EQ(summarize(subject, check(subject)), answer) << "reference: " << source;
  }
}

}  // namespace
}  // namespace wrtcheck::reference

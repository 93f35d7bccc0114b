#include "model/syntax/printer.h"

#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "model/syntax/parser.h"

namespace wrtcheck::syntax {
namespace {

// Each is written just as the printer writes it.
constexpr auto printedSources = std::to_array<std::string_view>({
    "import _Differentiation\n@differentiable(reverse, wrt: x)\nfunc f(x: Float) -> Float { x }",
    "@differentiable(_linear, wrt: (self, 0, `in`) where T: P, T == T.TangentVector)\nfunc f<T>() "
    "{}",
    "@differentiable\n@differentiable(wrt: x)\n@differentiable(where T: P)\nfunc f() {}",
    "@differentiable(_forward, wrt: _)\n@differentiable(linear, wrt: x, y)\nfunc f() {}",
    "@differentiable(reverse, where T: Differentiable)\n@differentiable(reverse where)\nfunc f() "
    "{}",
    "@derivative(of: S.f(x:_:in:), wrt: 1)\n@derivative(of: subscript.set)\nfunc d() {}",
    "@transpose(of: Float.+, wrt: (0, 1))\n@derivative(of: G<T>.init())\nfunc d() {}",
    "@derivative(of: S.`get`)\n@derivative(of: S.p._modify)\n@derivative(of: .*)\nfunc d() {}",
    "@inlinable @available(*, deprecated) public private(set) static var x: Int = 1",
    "func f(_ a: inout @noDerivative Float, for b: @noDerivative inout Int, _: Float...) {}",
    "func f(a: __owned S, b: __shared S, c: consuming sending S, d: isolated A, e: _const Int) {}",
    "func f(g: @autoclosure @escaping () throws -> Int, h: @escaping Alias = k) rethrows {}",
    "func f() async throws(E) -> sending Float { return stub() }",
    "func f<each T: P, U>(t: repeat each T) -> (repeat (U, (each T).A)) where repeat each T: Q {}",
    "func f(a: some P & Q, b: (any P)?, c: any Error.Type, d: (any Error).Type) -> some P {}",
    "let g: (@Sendable @differentiable(reverse) (Float, @noDerivative Int) -> Float)? = nil",
    "let g: @MainActor @convention(thin) @differentiable @differentiable(_linear) (()) -> Void",
    "func f(g: nonisolated(nonsending) @noDerivative () async -> Void, h: (() -> Int)...) {}",
    "let g: (a: @noDerivative Float, @differentiable(reverse) ((Float) -> Float))",
    "let a: [String: [Float?]!]??\nlet b: Optional<Array<SIMD2<Float>>>",
    "struct Float {}\nstruct Void {}\nlet a: (Float, Swift.Float, ())",
    "protocol P { typealias A = Self }\nstruct S: P { var v: A }",
    "struct S: Differentiable, ~Copyable { var v: Float }",
    "protocol P {\n  associatedtype A: Equatable where Self.A == Int\n  var p: Self.A { get set "
    "}\n}",
    "final class C {\n  required init?(x: Float) { self = stub() }\n  deinit {}\n}",
    "indirect enum E {\n  case a(Float, b: E)\n  case `default`\n}",
    "extension Array: P where Element: P { static func + (a: Self, b: Self) {} }",
    "subscript(i: Int, at j: Int) -> Void { @differentiable(reverse) mutating get {} set(v) {} }",
    "var a: Int { get { set.count } }\nvar b: Int { get {} }\nvar c = d { didSet {} }",
    "typealias A<T> = P & Q where T: P\nprefix operator +++\nlet `a b` = \\S.v",
    "func f() {\n  let (a, b) = g()\n  return;\n  h(a, k())\n}",
});

TEST(Printer, PrintsWhatItParsed) {
  for (const std::string_view source : printedSources)
    EXPECT_EQ(print(parse(source)), std::string(source) + "\n");
}

TEST(Printer, RoundTripsTheExamples) {
  std::ifstream examples(WRTCHECK_SOURCE_DIR "/corpus/examples/legality.jsonl");
  std::size_t count = 0;
  for (std::string line; std::getline(examples, line); ++count) {
    const auto source = nlohmann::json::parse(line).at("swift").get<std::string>();
    const ast::Case program = parse(source);
    EXPECT_TRUE(parse(print(program)) == program) << source;
  }
  EXPECT_GT(count, 0U);
}

TEST(Printer, NamesEachOfSeveralFiles) {
  EXPECT_EQ(print(parse({{"a.swift", "let a = x"}, {"b.swift", "let b = y"}})),
            "// a.swift\nlet a = x\n// b.swift\nlet b = y\n");
}

}  // namespace
}  // namespace wrtcheck::syntax

#include <gtest/gtest.h>

#include <algorithm>

#include "model/program/feature.h"
#include "oracles/swift/diagnostics.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/stage.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::swift {
namespace {

using program::Feature;
using program::Features;

// Each declares an `f` to differentiate.
const std::vector<std::pair<Feature, std::string>> limitationExamples{
    {Feature::ActiveInteger, R"(
      func f(_ x: Float) -> Float { let t = (x, 2); return t.0 * Float(t.1) })"},
    {Feature::ActiveInteger, R"(
      func g(_ t: (Float, Int)) -> Int { t.1 }
      func f(_ x: Float) -> Float { x * Float(g((x, 2))) })"},
    {Feature::HigherOrder, R"(
      func f(_ x: Float) -> Float { gradient(at: x) { $0 * $0 } })"},
    {Feature::ForwardBranch, R"(
      func f(_ x: Float) -> Float { x < 0 ? x * x : x })"},
    {Feature::Swap, R"(
      func f(_ x: Float) -> Float { var a = x, b = x * x; swap(&a, &b); return a })"},
    {Feature::Defer, R"(
      func f(_ x: Float) -> Float {
        var a = x; var n = 1; n += 1; if x > 0 { defer { a *= Float(n) }; a += x }; return a
      })"},
    {Feature::MixedResult, R"(
      func g(_ x: Float) -> (Float, Int) { (x, 1) }
      func f(_ x: Float) -> Float { var t = g(x); t.0 += x; return t.0 })"},
    {Feature::Observer, R"(
      struct S: Differentiable { var p: Float { didSet {} } }
      func f(_ x: Float) -> Float { var s = S(p: x); s.p *= x; return s.p })"},
    {Feature::WrappedMutation, R"(
      @propertyWrapper struct W<V> { var wrappedValue: V }
      extension W: Differentiable where V: Differentiable {}
      struct S: Differentiable { @W var p: Float }
      @differentiable(reverse) func g(_ s: S, _ x: Float) -> Float {
        var t = s; t.p *= x; return t.p
      }
      func f(_ x: Float) -> Float { x })"},
    {Feature::KeyPath, R"(
      struct S: Differentiable { var p: Float }
      func f(_ x: Float) -> Float { S(p: x)[keyPath: \.p] })"},
    {Feature::ActiveEnum, R"(
      enum E { case a(Float), b(Float) }
      func f(_ x: Float) -> Float {
        switch E.a(x) { case .a(let y): return y; case .b(let y): return y * y }
      })"},
    {Feature::ActiveEnum, R"(
      enum E { case a(Float), b(Float) }
      func g(_ x: Float) -> E { .a(x) }
      func f(_ x: Float) -> Float {
        switch g(x) { case .a(let y): return y; case .b(let y): return y * y }
      })"},
    {Feature::PlainMap, R"(
      func f(_ x: Float) -> Float { [x, x].map({ (y: Float) -> Float in y * y })[0] })"},
    {Feature::ForEach, R"(
      func f(_ x: Float) -> Float { var s = x; for y in [x, x] { s += y }; return s })"},
    {Feature::IndexAssignment, R"(
      func f(_ x: Float) -> Float { var a = [x, x]; a[0] = x * x; return a[0] })"},
    {Feature::Coalesce, R"(
      func g(_ o: Float?) -> Float { o ?? 2 }
      func f(_ x: Float) -> Float { g(x) })"},
    {Feature::OptionalInit, R"(
      func f(_ x: Float) -> Float { Optional<Float>(x)! })"},
    {Feature::VectorSum, R"(
      func f(_ x: Float) -> Float { SIMD2<Float>(repeating: x).sum() })"},
    {Feature::Undeclared, R"(
      class C { func g(_ x: Float) -> Float { x } }
      func f(_ x: Float) -> Float { C().g(x) })"},
    {Feature::Undeclared, R"(
      protocol P { func g(_ x: Float) -> Float }
      @differentiable(reverse) func g<T: P>(_ t: T, _ x: Float) -> Float { t.g(x) }
      func f(_ x: Float) -> Float { x })"},
    {Feature::Undeclared, R"(
      public func g(_ x: Float) -> Float { x }
      @differentiable(reverse) @inlinable public func f(_ x: Float) -> Float { g(x) })"},
    {Feature::Undeclared, R"(
      protocol P { @differentiable(reverse, wrt: x) func g(_ x: Float, _ y: Float) -> Float }
      @differentiable(reverse) func g<T: P>(_ t: T, _ x: Float) -> Float { t.g(x, x) }
      func f(_ x: Float) -> Float { x })"},
    {Feature::Undeclared, R"(
      func g(_ h: (Float) -> Float, _ x: Float) -> Float { h(x) }
      func f(_ x: Float) -> Float { g({ $0 }, x) })"},
    {Feature::MutableCapture, R"(
      func f(_ x: Float) -> Float {
        var a = x; a += x; func g(_ y: Float) -> Float { a * y }; return g(x)
      })"},
    {Feature::Throws, R"(
      struct X: Error {}
      func g(_ x: Float) throws -> Float { x }
      func f(_ x: Float) -> Float { (try? g(x)) ?? 2 })"},
    {Feature::Modify, R"(
      struct S: Differentiable { var p: Float; var q: Float { get { p } _modify { yield &p } } }
      func f(_ x: Float) -> Float { var s = S(p: x); s.q *= x; return s.p })"},
    {Feature::Read, R"(
      struct S: Differentiable { var p: Float; var q: Float { _read { yield p } } }
      func f(_ x: Float) -> Float { S(p: x).q })"},
    {Feature::Narrowing, R"(
      func g(_ x: Float?) -> Float { x! }
      func h(_ g: @differentiable(reverse) (Float) -> Float, _ x: Float) -> Float { g(x) }
      func f(_ x: Float) -> Float { h(g, x) })"},
    {Feature::PlainClosure, R"(
      func f(_ x: Float) -> Float {
        var g = { (y: Float) -> Float in y * x }; g = { $0 }; return g(x)
      })"},
};

TEST(Limitations, EndWithTheFirstReleaseThatHandlesThem) {
  for (const char* version : {"5.10", "6.0.3", "6.1", "6.2.3", "6.3-dev"}) {
    EXPECT_TRUE(Features::limitations(version).has(Feature::Throws)) << version;
  }
  for (const char* version : {"6.3", "6.3.1", "6.4-dev", "6.10", "7.0-dev", "main"}) {
    EXPECT_FALSE(Features::limitations(version).has(Feature::Throws)) << version;
    EXPECT_TRUE(Features::limitations(version).has(Feature::Swap)) << version;
  }
  EXPECT_TRUE(Features::limitations("6.1").has(Feature::Modify));
  EXPECT_FALSE(Features::limitations("6.2").has(Feature::Modify));
  EXPECT_EQ(Features::limitations("6.0.3"), Features::limitations());
  EXPECT_FALSE(Features::limitations("0").has(Feature::Ternary));
}

TEST(Limitations, EachHaveAnExample) {
  Features shown;
  for (const auto& [feature, source] : limitationExamples) shown.set(feature);
  EXPECT_EQ(shown.names(), Features::limitations().names());
}

using RealLimitations = testing::RealSwift;

TEST_F(RealLimitations, AreRefusedAsRecorded) {
  const Toolchain toolchain = openToolchain(folder, testing::patience, stop);
  const ScratchFolder scratch;
  for (const auto& [feature, source] : limitationExamples) {
    const std::string text =
        "import _Differentiation\n" + source + "\nprint(gradient(at: 1, of: f))\n";
    scratch.write("main.swift", text);
    Command flags{"-emit-sil", "main.swift"};
    if (parentOf(feature) == Feature::ForwardMode)
      flags.emplace_back("-enable-experimental-forward-mode-differentiation");
    const ProcessResult result =
        runCommand(toolchain, frontendCommand(flags), scratch.path(), {testing::patience}, stop);
    EXPECT_NE(succeeded(result), Features::limitations(toolchain.version).has(feature))
        << text << result.err;
    if (result.ending != ProcessResult::Ending::Exited) continue;  // A crash is never excused.
    const std::vector<std::string> ids = refusalsOf(feature);
    const auto isListed = [&](const Message& note) { return std::ranges::count(ids, note.id) > 0; };
    for (const Error& error : readErrors(result.err)) {
      EXPECT_TRUE(std::ranges::any_of(error.notes, isListed)) << text << result.err;
    }
  }
}

}  // namespace
}  // namespace wrtcheck::swift

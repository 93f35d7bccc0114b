import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
protocol P: Differentiable { @differentiable(reverse) func f() throws -> Self }
extension Float: P { func f() throws -> Float { 2 } }
func g<T: P>(_ x: T, _ y: C) -> T { try! x.f() }
@differentiable(reverse) func h(_ x: Float) -> Float { g(x, C(p: x)) }

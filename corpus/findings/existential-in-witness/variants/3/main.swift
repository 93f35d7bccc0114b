import _Differentiation
struct S: Differentiable { var p: Float; var q: Float }
protocol P {}
extension S: P {}
extension P { @differentiable(reverse) func f(_ x: Float, _ y: Float) -> S { S(p: 2, q: 3) } }
@differentiable(reverse) @differentiable(reverse, wrt: y) func g(_ x: S, _ y: S, _ z: any P) -> S { z.f(y.p, x.q) }

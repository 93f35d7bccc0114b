import _Differentiation
protocol P {}
extension Float: P {}
extension P { @differentiable(reverse) func f(_ x: inout Float) -> Float { 6 } }
@differentiable(reverse) func g(_ x: inout Float, _ y: any P) { _ = y.f(&x) }

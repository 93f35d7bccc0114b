import _Differentiation
protocol P {}
extension Float: P {}
extension P { @differentiable(reverse) func f(_ x: Float, _ y: Float) -> Float { 2 } }
@differentiable(reverse) func g(_ x: Float, _ y: any P) -> Float { y.f(x, 4) }

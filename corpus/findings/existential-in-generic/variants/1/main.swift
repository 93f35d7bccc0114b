import _Differentiation
protocol P { @differentiable(reverse) func f(_ x: Float) -> Float }
extension Float: P { func f(_ x: Float) -> Float { 2 } }
@differentiable(reverse) func g<T: Differentiable>(_ x: Float, _ y: T, _ z: any P) -> Float { z.f(x) }

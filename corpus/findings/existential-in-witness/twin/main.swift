import _Differentiation
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
protocol P { @differentiable(reverse) func f(_ x: Float, _ y: Float) -> Float }
extension Float: P { func f(_ x: Float, _ y: Float) -> Float { 2 } }
@differentiable(reverse) func g(_ x: Float, _ y: any P) -> Float { y.f(x, first(Float(2), x)) }

import _Differentiation
protocol P { @differentiable(reverse) func f(_ x: Float) -> Float }
extension Float: P { func f(_ x: Float) -> Float { 2 } }
func h(_ x: any P, _ y: Float) -> Float { x.f(y) }
@differentiable(reverse) func g<T: Differentiable>(_ x: Float, _ y: T, _ z: any P) -> Float { h(z, x) }

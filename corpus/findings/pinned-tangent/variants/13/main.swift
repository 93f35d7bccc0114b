import _Differentiation
protocol P { @differentiable(reverse) func f<T: Differentiable>(_ x: T) -> Float where T.TangentVector == Float }
extension Float: P { func f<T: Differentiable>(_ x: T) -> Float where T.TangentVector == Float { 2 } }
extension P { func g(_ x: Float) -> Float { self.f(x) } }
@differentiable(reverse) func h(_ x: Float, _ y: any P) -> Float { y.g(x) }

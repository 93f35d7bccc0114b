import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f() -> Self }
protocol Q: Differentiable { @differentiable(reverse) func g<T: Differentiable>(_ x: T) -> T where T.TangentVector == Float }
extension Float: P { func f() -> Float { h(self, self) } }
extension Float: Q { func g<T: Differentiable>(_ x: T) -> T where T.TangentVector == Float { x } }
func h<T: Q>(_ x: T, _ y: Float) -> Float { x.g(y) }

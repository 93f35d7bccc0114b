import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
func g<T: Differentiable>(_ x: S<Float>, _ y: T) -> Float { true ? 2 : 2 }
extension S<Float> { @differentiable(reverse) func f<U: Differentiable>(_ x: U) -> Float { g(self, x) } }

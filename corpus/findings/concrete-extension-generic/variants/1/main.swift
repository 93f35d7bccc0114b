import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
extension S<Float> { @differentiable(reverse) func f<U: Differentiable>(_ x: U) -> Float { true ? 2 : 2 } }

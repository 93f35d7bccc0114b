import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
extension S<S<Float>> { @differentiable(reverse) func f<U: Differentiable>(_ x: U) -> Float { (2 as Float?)! } }

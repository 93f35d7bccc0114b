import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> T { S<T>(p: x).p }

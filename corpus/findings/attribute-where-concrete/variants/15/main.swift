import _Differentiation
struct S<T> { var p: T }
extension S: Differentiable where T: Differentiable {}
@differentiable(reverse where T == Float) func f<T>(_ x: S<T>) -> S<T> { S<T>(p: x.p) }

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {}
class A: Differentiable {}
@differentiable(reverse)
func f<T>(_ x: S) -> (A, (T, [Double])) { return stub() }

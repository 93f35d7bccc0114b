import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {}
class A: Differentiable {}
@differentiable(reverse)
func f<T>(_ x: S) -> (A, (T, [Double])) { return stub() }
@derivative(of: f(_:), wrt: x)
func vjpF<T>(_ x: S) -> (value: (A, (T, [Double])), pullback: (A.TangentVector, Array<Double>.DifferentiableView) -> S.TangentVector) { fatalError() }

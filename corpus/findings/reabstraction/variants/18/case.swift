import _Differentiation
struct S: Differentiable {}
func f(x: @escaping @differentiable(reverse) (@noDerivative ContiguousArray<Double>, @noDerivative (x: Float, y: S?), inout [S]) -> Void) { let p: Any = x }

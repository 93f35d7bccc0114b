import _Differentiation
struct S: Differentiable { @noDerivative var p: @differentiable(reverse) (Float, Float) -> Float }
func f<T: Differentiable>(_ x: T) where T.TangentVector == S.TangentVector {}

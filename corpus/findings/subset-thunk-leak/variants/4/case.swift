import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x: inout Float, y: Float) -> Float { return stub() }
func g() {
  let p: @differentiable(reverse) (inout @noDerivative Float, Float) -> Float = f
}

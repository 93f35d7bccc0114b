import _Differentiation
enum S {
  case p(@differentiable(reverse) (Float, inout @noDerivative Float) -> Float)
}

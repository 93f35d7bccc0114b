import _Differentiation
public enum S {
  case p(@differentiable(reverse) (Float, inout @noDerivative Float) -> Float)
}
public var probedType0: @differentiable(reverse) (Float, inout @noDerivative Float) -> Float { return fatalError() }

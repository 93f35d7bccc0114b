import _Differentiation
func f(x: @differentiable(reverse) (Float) -> (Float, Constant<Int>)) {}
public struct Constant<Value>: Differentiable { @noDerivative var value: Value }

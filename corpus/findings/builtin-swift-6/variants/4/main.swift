import _Differentiation
import Builtin
func f<T: Differentiable>(_ x: T) -> Float { 5 }
do {
  let (value, back) = Builtin.applyDerivative_vjp(f as @differentiable(reverse) (Float) -> Float, Float(3))
  let d = back(3)
  print(value, d)
}  // expected: 5.0 0.0

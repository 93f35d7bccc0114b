import _Differentiation
import Builtin
func f(_ x: Float) -> Float { 2 }
do {
  let (value, back) = Builtin.applyDerivative_vjp(f as @differentiable(reverse) (Float) -> Float, Float(2))
  let d = back(3)
  print(value, d)
}  // expected: 2.0 0.0

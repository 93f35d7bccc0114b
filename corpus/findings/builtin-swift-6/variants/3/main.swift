import _Differentiation
import Builtin
do {
  let (value, back) = Builtin.applyDerivative_vjp({ (x: Float) -> Float in x } as @differentiable(reverse) (Float) -> Float, Float(2))
  let d = back(3)
  print(value, d)
}  // expected: 2.0 3.0

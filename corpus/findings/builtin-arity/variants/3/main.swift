import _Differentiation
import Builtin
func f(_ x: Float, _ y: Float, _ z: Float, _ a: Float, _ b: Float, _ c: Float, _ u: Float) -> Float { a }
do {
  let (value, back) = Builtin.applyDerivative_vjp_arity7(f as @differentiable(reverse) (Float, Float, Float, Float, Float, Float, Float) -> Float, Float(3), Float(5), Float(2), Float(4), Float(7), Float(2), Float(6))
  let d = back(3)
  print(value, d.0, d.1, d.2, d.3, d.4, d.5, d.6)
}  // expected: 4.0 0.0 0.0 0.0 3.0 0.0 0.0 0.0

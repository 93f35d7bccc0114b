import _Differentiation
struct S: Differentiable { var p: Float; var q: Float }
struct R: Differentiable { var p: Float; var q: Double }
func f(_ x: S, _ y: R) -> Float { 2 }
func drive<T1: Differentiable, T2: Differentiable>(_ x1: T1, _ x2: T2, _ function: @differentiable(reverse) (T1, T2) -> Float) -> (Float, (T1.TangentVector, T2.TangentVector)) where T1.TangentVector == S.TangentVector {
  let (value, d) = valueWithGradient(at: x1, x2, of: function)
  return (value, d)
}
do {
  let (value, d) = drive(S(p: 2, q: 2), R(p: 2, q: 2.0), f)
  print(value, d.0.p, d.0.q, d.1.p, d.1.q)
}  // expected: 2.0 0.0 0.0 0.0 0.0

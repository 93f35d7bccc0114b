import _Differentiation
struct S: Differentiable { var p: Float; var q: Float }
func f(_ x: Float, _ y: S) -> Float { 2 }
func drive<T1: Differentiable, T2: Differentiable>(_ x1: T1, _ x2: T2, _ function: @differentiable(reverse) (T1, T2) -> Float) -> (Float, (T1.TangentVector, T2.TangentVector)) where T1.TangentVector == Float {
  let (value, d) = valueWithGradient(at: x1, x2, of: function)
  return (value, d)
}
do { let (value, d) = drive(Float(2), S(p: 2, q: 2), f); print(value, d.0, d.1.p, d.1.q) }  // expected: 2.0 0.0 0.0 0.0

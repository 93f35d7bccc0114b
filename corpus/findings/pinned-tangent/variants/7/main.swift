import _Differentiation
func f(_ x: Float, _ y: Float, _ z: [Float]) -> Float { 2 }
func drive<T1: Differentiable, T2: Differentiable, T3: Differentiable>(_ x1: T1, _ x2: T2, _ x3: T3, _ function: @differentiable(reverse) (T1, T2, T3) -> Float) -> (T1.TangentVector, T2.TangentVector, T3.TangentVector) where T1.TangentVector == Float {
  let d = gradient(at: x1, x2, x3, of: function)
  return d
}
do { let d = drive(Float(2), Float(4), [2] as [Float], f); print(d.0, d.1, d.2[0]) }  // expected: 0.0 0.0 0.0

import _Differentiation
func f(_ x: [Float]) -> Float { 2 }
func drive<T1: Differentiable>(_ x1: T1, _ function: @differentiable(reverse) (T1) -> Float) -> T1.TangentVector where T1.TangentVector == [Float].TangentVector {
  let d = gradient(at: x1, of: function)
  return d
}
do { let d = drive([2] as [Float], f); print(d[0]) }  // expected: 0.0

import _Differentiation
func f(_ x: Float) -> Float { 2 }
func drive<T1: Differentiable>(_ x1: T1, _ function: @differentiable(reverse) (T1) -> Float) -> T1.TangentVector where T1.TangentVector == Float {
  let d = gradient(at: x1, of: function)
  return d
}
print(drive(Float(7), f))  // expected: 0.0

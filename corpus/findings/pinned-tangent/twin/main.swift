import _Differentiation
func f(_ x: Float) -> Float { x }
func drive<T1: Differentiable>(_ x1: T1, _ function: @differentiable(reverse) (T1) -> Float) -> T1.TangentVector where T1.TangentVector == T1 {
  let d = gradient(at: x1, of: function)
  return d
}
print(drive(Float(2), f))  // expected: 1.0

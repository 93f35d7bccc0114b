import _Differentiation
func f(_ x: Float, _ y: Float) -> Float { x }
func h(_ x: Float) -> Float {
  func g(_ y: @escaping @differentiable(reverse) (Float, Float) -> Float) -> Float { y(2, x) }
  return g(f)
}
print(gradient(at: Float(5), of: h))  // expected: 0.0

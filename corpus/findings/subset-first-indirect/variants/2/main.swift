import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: Float) -> (T, Float) { (x, y) }
func g(_ x: Float) -> Float {
  let (y, z) = f(x, 2)
  return y * z
}
print(gradient(at: Float(3), of: g))  // expected: 2.0

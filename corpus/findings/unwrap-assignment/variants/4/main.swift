import _Differentiation
func f<T: Differentiable>(_ x: T?, _ y: T) -> T {
  var z = x
  z! = y
  return z!
}
func g(_ x: Float) -> Float { f(3, x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0

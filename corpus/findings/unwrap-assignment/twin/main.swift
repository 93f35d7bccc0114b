import _Differentiation
func wrap<T: Differentiable>(_ x: T) -> T? { x }
func f<T: Differentiable>(_ x: T?, _ y: T) -> T {
  var z = x
  var a = z!
  a = y
  z = wrap(a)
  return z!
}
func g(_ x: Float) -> Float { f(3, x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0

import _Differentiation
protocol P: Differentiable { @differentiable(reverse) mutating func f() -> Float }
struct S: P {
  var p: Float
  func f() -> Float { p * p }
}
func g<T: P>(_ x: T) -> Float {
  var y = x
  return y.f()
}
print(gradient(at: S(p: 2), of: g).p)  // expected: 4.0

import _Differentiation
struct S<T: Differentiable>: Differentiable {
  var p: T
  var q: Float
  func f<U: Differentiable>(_ x: U) -> Float {
    if let y = (2 as Float?) { return self.q + 2 + 2 }
    return 2 * self.q
  }
}
func g(_ x: S<Float>, _ y: Float) -> Float { S<S<S<Float>>>(p: S<S<Float>>(p: x, q: 2), q: 2).f(y) }
do { let d = gradient(at: S<Float>(p: 4, q: 7), Float(2), of: g); print(d.0.p, d.0.q, d.1) }  // expected: 0.0 0.0 0.0

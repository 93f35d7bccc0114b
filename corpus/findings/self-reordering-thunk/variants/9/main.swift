import _Differentiation
extension Float { subscript(f x: Float) -> Float { get { 2 } set { self += x } } }
extension Float {
  @derivative(of: subscript(f:).set) mutating func vjp2(_ newValue: Float, _ x: Float) -> (value: (), pullback: (inout Float) -> (Float, Float)) {
    self[f: x] = newValue
    return ((), { dself in (.zero, dself) })
  }
}
func g(_ x: Float) -> Float { var y = x; y[f: y] = 2; return y }
print(gradient(at: Float(2), of: g))  // expected: 2.0

import _Differentiation
extension Float { subscript(f x: Double) -> Float { get { 2 } @differentiable(reverse) set {} } }
extension Float {
  @derivative(of: subscript(f:).set) mutating func vjp2(_ newValue: Float, _ x: Double) -> (value: (), pullback: (inout Float) -> (Float, Double)) {
    self[f: x] = newValue
    return ((), { dself in (.zero, .zero) })
  }
}
@differentiable(reverse) func g(_ x: Double, _ y: Float) -> Float {
  var z = y
  z[f: x] = z
  return z
}

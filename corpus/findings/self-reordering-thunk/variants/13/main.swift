import _Differentiation
extension Float { subscript<T: Differentiable>(f x: T) -> Float { get { 2 } set {} } }
extension Float {
  @derivative(of: subscript(f:).set) mutating func vjp2<T: Differentiable>(_ newValue: Float, _ x: T) -> (value: (), pullback: (inout Float) -> (Float, T.TangentVector)) {
    self[f: x] = newValue
    return ((), { dself in (.zero, .zero) })
  }
}

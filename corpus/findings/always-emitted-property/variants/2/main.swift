import _Differentiation
extension Float { @_alwaysEmitIntoClient public subscript(f x: Float) -> Float { get { 2 } set {} } }
extension Float {
  @derivative(of: subscript(f:).set) @_alwaysEmitIntoClient public mutating func vjp2(_ newValue: Float, _ x: Float) -> (value: (), pullback: (inout Float) -> (Float, Float)) {
    self[f: x] = newValue
    return ((), { dself in (.zero, .zero) })
  }
}

import _Differentiation
struct S: Differentiable { var p: Float; subscript(f x: Float) -> S { get { self } set {} } }
extension S {
  @derivative(of: subscript(f:).set) mutating func vjp2(_ newValue: S, _ x: Float) -> (value: (), pullback: (inout S.TangentVector) -> (S.TangentVector, Float)) {
    self[f: x] = newValue
    return ((), { dself in (.zero, .zero) })
  }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {
  typealias TangentVector = Double
  mutating func move(by offset: Double) {}
  func f(x: consuming [Float]) -> Float { return stub() }
  @derivative(of: f)
  func g(x: consuming [Float]) -> (value: Float, differential: (Double, consuming Array<Float>.TangentVector) -> Float) { return stub() }
}

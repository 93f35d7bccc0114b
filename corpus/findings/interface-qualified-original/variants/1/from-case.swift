import _Differentiation
func stub<R>() -> R { fatalError() }
struct Angle: Differentiable {
  var value: Float
  typealias TangentVector = Double
  mutating func move(by offset: Double) {}
}
extension Angle {
  func f(x: Float80.TangentVector) -> Float80 { return stub() }
  @derivative(of: Angle.f, wrt: x)
  func jvp(x: Float80.TangentVector) -> (value: Float80, differential: (Float80.TangentVector.TangentVector) -> Float80.TangentVector) { return stub() }
}

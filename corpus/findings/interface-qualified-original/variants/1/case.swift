import _Differentiation
public func stub<R>() -> R { fatalError() }
public struct Angle: Differentiable {
  var value: Float
  public typealias TangentVector = Double
  public mutating func move(by offset: Double) {}
}
extension Angle {
  public func f(x: Float80.TangentVector) -> Float80 { return stub() }
  @derivative(of: Angle.f, wrt: x)
  public func jvp(x: Float80.TangentVector) -> (value: Float80, differential: (Float80.TangentVector.TangentVector) -> Float80.TangentVector) { return stub() }
}

import _Differentiation
public func stub<R>() -> R { fatalError() }
public struct S: Differentiable {
  public typealias TangentVector = Float
  public mutating func move(by offset: Float) {}
}
public protocol P {
  @differentiable(reverse)
  func f(x: Float) -> S
}
public struct A: P {
  @differentiable(reverse)
  public func f(x: Float) -> S { return stub() }
}

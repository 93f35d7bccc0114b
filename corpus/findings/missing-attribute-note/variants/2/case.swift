import _Differentiation
func stub<R>() -> R { fatalError() }
public protocol P {
  @differentiable(reverse)
  func f<T>(x: T, y: some Differentiable) -> AnyDerivative
}
public struct S: P {
  public func f<T>(x: T, y: some Differentiable) -> AnyDerivative { return stub() }
}

import _Differentiation
public func stub<R>() -> R { fatalError() }
public struct S: Differentiable {
  public func f() -> Float { return stub() }
  @derivative(of: f)
  public func g() -> (value: Float, pullback: (Float) -> S.TangentVector) { return stub() }
}

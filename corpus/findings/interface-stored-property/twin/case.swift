import _Differentiation
public func stub<R>() -> R { fatalError() }
public struct S: Differentiable {
  @differentiable(reverse)
  public var p: Float { get { return stub() } _modify { fatalError() } set { return stub() } }
}

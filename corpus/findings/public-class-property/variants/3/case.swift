import _Differentiation
public func stub<R>() -> R { fatalError() }
public final class S: Differentiable {
  var p: Float = stub()
  @differentiable(reverse, wrt: x)
  public init(_ x: Float) {}
}

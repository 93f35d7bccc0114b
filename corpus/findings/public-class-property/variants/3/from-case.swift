import _Differentiation
func stub<R>() -> R { fatalError() }
final class S: Differentiable {
  var p: Float = stub()
  @differentiable(reverse, wrt: x)
  init(_ x: Float) {}
}

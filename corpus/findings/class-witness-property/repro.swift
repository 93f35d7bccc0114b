import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P: Differentiable {
  @differentiable(reverse)
  var p: Float { get }
}
class S: P { var p: Float { return stub() } }

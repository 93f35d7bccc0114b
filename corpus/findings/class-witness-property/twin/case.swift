import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P: Differentiable {
  @differentiable(reverse)
  var p: Float { get }
}
class S: P {
  @differentiable(reverse, wrt: self)
  var p: Float { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P: Differentiable {
  @differentiable(reverse, wrt: x)
  subscript(x: Float) -> Float { get }
}
struct S: P {}
extension P {
  subscript(x: Float) -> Float { @differentiable(reverse) get { return stub() } }
}

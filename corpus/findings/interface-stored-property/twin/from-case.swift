import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {
  @differentiable(reverse)
  var p: Float { get { return stub() } _modify { fatalError() } set { return stub() } }
}

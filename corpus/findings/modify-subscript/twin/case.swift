import _Differentiation
func stub<R>() -> R { fatalError() }
extension Float {
  @differentiable(reverse)
  subscript(x: Float) -> Float { get { return stub() } _modify { fatalError() } set { return stub() } }
}

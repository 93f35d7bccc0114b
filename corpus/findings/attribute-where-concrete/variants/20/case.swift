import _Differentiation
func stub<R>() -> R { fatalError() }
struct S<T> {
  @differentiable(reverse where T == Double)
  subscript() -> Float { get { return stub() } _modify { fatalError() } }
}
extension S: Differentiable where T: Differentiable {}

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S {
  subscript() -> Float { @differentiable(reverse, wrt: self) get { return stub() } }
}

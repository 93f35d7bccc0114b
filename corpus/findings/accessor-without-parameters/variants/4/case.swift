import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {
  public static subscript() -> Int { @differentiable(reverse, wrt: self) get { return stub() } }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {
  @differentiable(reverse)
  func f<T: Differentiable>() throws -> T { return stub() }
}

import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
@differentiable(reverse) func f<T: Differentiable>(_ x: inout C<T>) -> C<T> {
  let y = (C<C<T>>(p: x), 1)
  return y.0.p
}

import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> C<T>? { C<T>(p: x) }

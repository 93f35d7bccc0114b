import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
@differentiable(reverse) func f<T: Differentiable>(_ x: C<T>) -> T { let y = x; return y.p }

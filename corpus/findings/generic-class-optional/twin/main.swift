import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> C<T>? { g(C<T>(p: x)) }
func g<T: Differentiable>(_ x: T) -> T? { x }

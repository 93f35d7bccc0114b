import _Differentiation
final class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  @differentiable(reverse) init(p: T) { self.p = p }
}
func g<T: Differentiable>(_ x: C<T>) -> T { x.p }
@differentiable(reverse) func f(_ x: C<C<Float>>) -> C<Float> { g(x) }

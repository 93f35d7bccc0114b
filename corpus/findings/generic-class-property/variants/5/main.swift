import _Differentiation
final class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  @differentiable(reverse) init(p: T) { self.p = p }
}
func f<T: Differentiable>(_ x: T) -> T { C<C<T>>(p: C<T>(p: x)).p.p }
print(gradient(at: Float(3), of: f))  // expected: 1.0

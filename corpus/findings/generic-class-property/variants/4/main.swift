import _Differentiation
final class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  @differentiable(reverse) init(p: T) { self.p = p }
}
@differentiable(reverse) func f(_ x: Float) -> Float { C<Float>(p: x).p }

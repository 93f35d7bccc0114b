import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
@differentiable(reverse) func f<T: Differentiable>(_ x: C<T>, _ y: Float) -> Float { 2 }
@differentiable(reverse) func g(_ x: Float) -> Float { f(C<Float>(p: x), 7) }

import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
@differentiable(reverse) func f<T: Differentiable, U: Differentiable>(_ x: Float, _ y: T, _ z: U) -> C<T> { C<T>(p: y) }
@differentiable(reverse) func g(_ x: Float) -> C<Float> { f(x, Float(6), C<Float>(p: 2)) }

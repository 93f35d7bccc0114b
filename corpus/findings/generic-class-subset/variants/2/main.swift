import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  @differentiable(reverse) var q: Float
  init(p: T, q: Float) { self.p = p; self.q = q }
}
@differentiable(reverse) func f<T: Differentiable, U: Differentiable>(_ x: C<T>, _ y: T, _ z: T, _ a: C<T>, _ b: T, _ c: U, _ u: C<T>) -> T { y }
@differentiable(reverse) func g(_ x: C<Float>) -> Float { f(x, x.q, x.p, x, Float(5), x.p, x) }

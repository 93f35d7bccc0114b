import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
  @differentiable(reverse) func f<T: Differentiable>(_ x: Float, _ y: T) -> Float { 2 }
}
@differentiable(reverse) func g(_ x: Float) -> Float { C(p: 7).f(x, Float(2)) }

import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) var q: Float
  init(p: Float, q: Float) { self.p = p; self.q = q }
}
func f(_ x: C, _ y: Float) throws -> Float { 2 }
@differentiable(reverse) func g(_ x: Float, _ y: C) -> Float? { try? f(y, x) }

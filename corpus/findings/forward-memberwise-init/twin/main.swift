import _Differentiation
struct S: Differentiable {
  var p: Float
  var q: Float
  @differentiable(reverse) init(p: Float, q: Float) { self.p = p; self.q = q }
}
@differentiable(reverse) func f(_ x: Float) -> S { S(p: 2, q: x) }

import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
  @differentiable(reverse where T: Differentiable, T.TangentVector == C.TangentVector) func f<T>(_ x: T) -> Float { 2 }
}

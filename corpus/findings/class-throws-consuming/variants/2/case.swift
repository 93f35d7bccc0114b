import _Differentiation
class S {
  @differentiable(reverse)
  func f(x: __owned [Float]) throws -> Float { 1 }
}

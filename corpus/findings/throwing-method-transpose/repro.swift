import _Differentiation
func stub<R>() -> R { fatalError() }
struct S {
  @differentiable(reverse)
  mutating func f(x: Float) -> Float { return stub() }
}

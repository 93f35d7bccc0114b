import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P: Differentiable {
  @differentiable(reverse)
  mutating func f() -> Float
}
struct S: P { mutating func f() -> Float { return stub() } }

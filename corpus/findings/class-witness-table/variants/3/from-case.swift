import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {
  typealias TangentVector = Float
  mutating func move(by offset: Float) {}
}
protocol P {
  @differentiable(reverse)
  func f(x: Float) -> S
}
struct A: P {
  @differentiable(reverse)
  func f(x: Float) -> S { return stub() }
}

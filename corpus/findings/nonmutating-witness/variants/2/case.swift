import _Differentiation
protocol P: Differentiable {
  @differentiable(reverse)
  mutating func f<T: Differentiable>(x: T, y: inout Float)
}
struct S: P { func f<T: Differentiable>(x: T, y: inout Float) {} }

import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
  @differentiable(reverse where T: Differentiable) func f<T>(_ x: T) -> Float { 2 }
}
print(gradient(at: Float(2), of: C(p: 3).f))  // expected: 0.0

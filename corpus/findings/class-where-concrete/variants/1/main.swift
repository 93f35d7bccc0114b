import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
  @differentiable(reverse where T == Float) func f<T>(_ x: T) -> T { x }
}

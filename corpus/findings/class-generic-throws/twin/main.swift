import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
}
extension C { @differentiable(reverse) func f<T: Differentiable>(_ x: T) throws -> T { x } }

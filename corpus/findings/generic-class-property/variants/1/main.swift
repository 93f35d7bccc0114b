import _Differentiation
final class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  @differentiable(reverse) init(p: T) { self.p = p }
}
protocol P {}
extension Float: P {}
extension P { @differentiable(reverse) func f(_ x: C<Float>) -> Float { x.p } }

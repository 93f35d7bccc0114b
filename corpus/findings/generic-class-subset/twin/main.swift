import _Differentiation
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
@differentiable(reverse) func f<T: Differentiable>(_ x: C<T>, _ y: C<T>, _ z: Float) -> Float { 2 }
@differentiable(reverse) func g(_ x: C<Float>) -> Float { f(C<C<Float>>(p: x), C<C<Float>>(p: x), first(Float(4), x)) }

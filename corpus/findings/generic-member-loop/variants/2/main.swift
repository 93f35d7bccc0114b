import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
class D<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
  @differentiable(reverse) func f<U: Differentiable>(_ x: C<C<T>>, _ y: U) -> T {
    switch 3 { case 0: return x.p.p; default: break }
    return self.p
  }
}
func g(_ x: C<C<Float>>, _ y: Float, _ z: Float) -> Float { h(z).f(x, y) }
func h(_ x: Float) -> D<Float> { D<Float>(p: 2) }
do {
  let d = gradient(at: C<C<Float>>(p: C<Float>(p: 2)), Float(2), Float(2), of: g)
  print(d.0.p.p, d.1, d.2)
}  // expected: 0.0 0.0 0.0

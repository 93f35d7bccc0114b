import _Differentiation
class C<T: Differentiable>: Differentiable {
  @differentiable(reverse) var p: T
  init(p: T) { self.p = p }
}
struct S<T: Differentiable>: Differentiable {
  var p: T
  @differentiable(reverse) func f(_ x: C<C<T>>, _ y: T) -> T { y }
}
do {
  let d = gradient(at: C<C<Float>>(p: C<Float>(p: 2)), Float(6), of: S<Float>(p: 4).f)
  print(d.0.p.p, d.1)
}  // expected: 0.0 1.0

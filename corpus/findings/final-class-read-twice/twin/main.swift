import _Differentiation
final class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) init(p: Float) { self.p = p }
}
func identity<T: Differentiable>(_ x: T) -> T { x }
func f(_ x: C) -> Float { identity(x).p * identity(x).p }
do { let d = gradient(at: C(p: 2), of: f); print(d.p) }  // expected: 4.0

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Error {}
struct A {
  func source(x: inout Float, y: any Differentiable) throws(S) -> SIMD3<Float> { return stub() }
}
func f(x: A) -> @differentiable(reverse) (inout Float, @noDerivative any Differentiable) throws(S) -> SIMD3<Float> { return { try x.source(x: &$0, y: $1) } }

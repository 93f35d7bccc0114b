import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f<T: Q>(_ x: T) -> Float }
struct S: Differentiable {
  var p: SIMD2<Float>
  @noDerivative var q: Int
  var r: Float
  @noDerivative var s: Int
}
struct R: Differentiable { var p: S }
protocol Q: Differentiable {}
extension SIMD2<Float>: P { @differentiable(reverse) func f<T: Q>(_ x: T) -> Float { 5 * S(p: self, q: 1, r: self[1], s: 2).p[0] } }
extension R: Q {}

import _Differentiation
struct S: Differentiable { var p: Float; func f5(_ x: R<Float>, _ y: R<Float>) -> Float { 2 } }
struct R<T: Differentiable>: Differentiable {
  @noDerivative var p: @differentiable(reverse) (S) -> Float
  var q: T
  @noDerivative var r: @differentiable(reverse) (Float) -> Float
}
func f(_ x: S) -> Float { 2 }
func g(_ x: Float) -> Float { 2 }
func h(_ x: S) -> Float { 2 }
func k(_ x: Float) -> Float { 2 }
do {
  let d = gradient(at: R<Float>(p: f, q: 2, r: g), R<Float>(p: h, q: 5, r: k), of: S(p: 2).f5)
  print(d.0.q, d.1.q)
}  // expected: 0.0 0.0

import _Differentiation
struct S: Differentiable { @noDerivative var p: Float }
func g(_ x: Float) -> Float { x }
@differentiable(reverse) func f(_ x: Float) -> [Float] { var y = S(p: 2); return [g(y.p), x] }

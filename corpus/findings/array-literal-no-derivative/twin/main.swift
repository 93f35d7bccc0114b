import _Differentiation
struct S: Differentiable { @noDerivative var p: Float }
@differentiable(reverse) func f(_ x: Float) -> [Float] { var y = S(p: 2); let z = y.p; return [z, x] }

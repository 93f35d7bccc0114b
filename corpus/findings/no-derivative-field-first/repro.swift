import _Differentiation
struct S: Differentiable { @noDerivative var p: Int; var q: Float }
@differentiable(reverse) func f(_ x: Float) -> S { S(p: 0, q: x) }

import _Differentiation
struct S: Differentiable { var p: Float; @noDerivative var q: Int }
@differentiable(reverse) func f(_ x: Float) -> S { S(p: x, q: 2) }

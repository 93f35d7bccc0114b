import _Differentiation
struct S: Differentiable { var p: Float }
struct R: Differentiable { @noDerivative var p: Float; var q: S; var r: Float }
@differentiable(reverse) func f(_ x: Float) -> R { R(p: 2, q: S(p: x), r: x) }

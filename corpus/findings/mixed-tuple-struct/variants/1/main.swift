import _Differentiation
struct S: Differentiable { var p: Float }
@differentiable(reverse) func f(_ x: Float) -> Float { let y = (1, S(p: x)); return y.1.p }

import _Differentiation
struct S: Differentiable { var p: Float }
@differentiable(reverse) func f(_ x: S, _ y: @escaping @differentiable(reverse) (S, Float) -> Float) -> Float { y(S(p: 2), x.p) }

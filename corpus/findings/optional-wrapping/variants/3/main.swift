import _Differentiation
struct S: Differentiable { var p: Float }
@differentiable(reverse) func f(_ x: S?) -> Float? { x?.p }

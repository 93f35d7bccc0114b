import _Differentiation
struct S: Differentiable { var p: Float }
func f(_ x: S, _ y: Float) throws -> S { x }
@differentiable(reverse) func g(_ x: S) -> S { try! f(x, x.p) }

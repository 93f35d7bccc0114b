import _Differentiation
struct S: Differentiable { var p: Float }
func f(_ x: S) throws -> Float { 2 }
@differentiable(reverse) func g(_ x: S) -> Float { try! f(x) }

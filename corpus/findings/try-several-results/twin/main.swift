import _Differentiation
struct S: Differentiable { var p: Float; var q: Float }
func f(_ x: Float) throws -> S { S(p: x, q: 2 * x) }
func g(_ x: Float) -> Float { let y = try! f(x); return y.p + y.q }
print(gradient(at: Float(3), of: g))

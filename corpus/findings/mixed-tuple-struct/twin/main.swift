import _Differentiation
struct S: Differentiable { var p: Float; var q: Float }
func f(_ x: Float) -> Float { let y = (S(p: x, q: 2), 1, Float(0)); return y.0.p }
print(gradient(at: Float(2), of: f))  // expected: 1.0

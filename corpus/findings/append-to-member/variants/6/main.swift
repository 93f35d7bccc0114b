import _Differentiation
struct S: Differentiable { var p: Float; var q: [Float] }
func f(_ x: Float) -> Float { var y = S(p: x, q: [2]); y.q.append(2); return y.p }
print(gradient(at: Float(2), of: f))  // expected: 1.0

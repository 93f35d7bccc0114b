import _Differentiation
struct S: Differentiable { var p: Float }
func f(_ x: Float) -> Float { var y: S? = S(p: x); var z = y!; z.p += x; y = z; return (y?.p)! }
print(gradient(at: Float(2), of: f))  // expected: 2.0

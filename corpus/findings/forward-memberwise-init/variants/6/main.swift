import _Differentiation
struct S: Differentiable { var p: Float; @noDerivative var q: Int }
func f(_ x: S) -> Float { 2 }
func g(_ x: Float) -> Float { f(S(p: x, q: 2)) }
print(gradient(at: Float(2), of: g))  // expected: 0.0

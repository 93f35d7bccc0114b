import _Differentiation
struct S: Differentiable { @noDerivative var p: Int; var q: Float; var r: Float }
func f<T: Differentiable>(_ x: T) -> S { let y = S(p: 1, q: 2, r: 2); return y }
func g(_ x: Float) -> Float { f(S(p: 2, q: -2, r: x)).r }
print(gradient(at: Float(2), of: g))  // expected: 0.0

import _Differentiation
func f<T: Differentiable>(_ x: consuming T) -> T { (copy x) }
func g(_ x: Float) -> Float { f(x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0

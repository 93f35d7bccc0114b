import _Differentiation
func f<T: Differentiable>(_ x: __shared T) -> T { x }
func g(_ x: Float) -> Float { f(x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0

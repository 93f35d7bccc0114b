import _Differentiation
func identity<T: Differentiable>(_ x: T) -> T { x }
func f(_ x: Float) -> Float { x * (true ? identity(x) : identity(x)) }
print(gradient(at: Float(2), of: f))  // expected: 4.0

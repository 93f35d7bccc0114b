import _Differentiation
func identity<T: Differentiable>(_ x: T) -> T { x }
func f(_ x: Float) -> Float { [x, identity(withoutDerivative(at: x))][0] }
print(gradient(at: Float(2), of: f))  // expected: 1.0

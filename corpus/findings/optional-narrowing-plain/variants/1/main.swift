import _Differentiation
func f(_ x: Float?) -> Float { 2 }
print(gradient(at: Float(2), of: f as @differentiable(reverse) (Float) -> Float))  // expected: 0.0

import _Differentiation
func f(_ x: Float, _ y: Float) -> Float { x }
func g(_ x: Float) -> Float { (f as @differentiable(reverse) (Float, Float) -> Float)(5, x) }
print(gradient(at: Float(2), of: g))  // expected: 0.0

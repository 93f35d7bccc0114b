import _Differentiation
func f(_ x: Float, _ y: Float) -> Float { x }
func g(_ x: Float, _ y: Float) -> Float { (f as @differentiable(reverse) (Float, Float) -> Float)(x, y) }
func h(_ x: Float) -> Float { g(7, x) }
print(gradient(at: Float(2), of: h))  // expected: 0.0

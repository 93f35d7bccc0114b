import _Differentiation
func f(_ x: Float, _ y: Float) -> Float { y }
func g(_ x: Float) -> Float { (f as @differentiable(reverse) (Float, Float) -> Float)(((6, x) as (Float, Float)).0, x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0

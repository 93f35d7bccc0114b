import _Differentiation
func f(_ x: Float, _ y: Float) -> Float { x }
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
func g(_ x: Float) -> Float { (f as @differentiable(reverse) (Float, Float) -> Float)(first(2, x), x) }
print(gradient(at: Float(2), of: g))  // expected: 0.0

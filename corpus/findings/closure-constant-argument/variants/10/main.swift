import _Differentiation
func f(_ x: Float, _ y: Float) -> Float { x }
func g(_ x: @escaping @differentiable(reverse) (Float, Float) -> Float, _ y: Float, _ z: Float) -> Float { x(y, z) }
func h(_ x: Float) -> Float { g(f, 2, x) }
print(gradient(at: Float(2), of: h))  // expected: 0.0

import _Differentiation
print(gradient(at: Float(2), of: { (x: Float) -> Float in ({ (y: Float, z: Float) -> Float in y } as @differentiable(reverse) (Float, Float) -> Float)(2, x) }))  // expected: 0.0

import _Differentiation
func f(_ x: Float) -> Float { x * x * 1 }
print(gradient(at: Float(2), of: f))

import _Differentiation
func f(_ x: Float) -> Float { var y: [Float]? = [2]; y!.append(x); return y![1] }
print(gradient(at: Float(2), of: f))  // expected: 1.0

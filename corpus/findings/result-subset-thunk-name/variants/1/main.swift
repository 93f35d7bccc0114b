import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> (Float, Float) { (x, 2 * x) }
func g(_ x: Float) -> Float { f(x).1 }
func h(_ x: Float) -> Float { f(x).0 }
print(gradient(at: 1, of: g), gradient(at: 1, of: h))  // expected: 2.0 1.0

import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> (T, [T]) { (x, [x]) }
func g(_ x: Float) -> Float { f(x).0 }
print(gradient(at: Float(3), of: g))  // expected: 1.0

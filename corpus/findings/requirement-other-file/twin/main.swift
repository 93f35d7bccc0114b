import _Differentiation
func h<T: P>(_ x: T) -> T { _ = k(x); _ = l(x); return x }
print(gradient(at: Float(2), of: h))  // expected: 1.0

import _Differentiation
func h<T: P>(_ x: T) -> T { _ = x.f; _ = x.g(); return x }
print(gradient(at: Float(2), of: h))  // expected: 1.0

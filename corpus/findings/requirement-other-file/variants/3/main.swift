import _Differentiation
func h<T: P>(_ x: T, _ y: T) -> T { _ = x[f: y]; return y.g }
do { let d = gradient(at: Float(2), Float(2), of: h); print(d.0, d.1) }  // expected: 0.0 0.0

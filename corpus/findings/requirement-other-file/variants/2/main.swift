import _Differentiation
func h<T: P>(_ x: T, _ y: T, _ z: Float) -> T { _ = x[f: y][g: z]; return x }
do { let d = gradient(at: Float(3), Float(5), Float(2), of: h); print(d.0, d.1, d.2) }  // expected: 1.0 0.0 0.0

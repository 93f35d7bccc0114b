import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f() throws -> Float }
extension Float: P { func f() throws -> Float { 2 } }
func g<T: P>(_ x: T) -> Float { (try? x.f()) ?? 3 }
print(gradient(at: Float(5), of: g))  // expected: 0.0

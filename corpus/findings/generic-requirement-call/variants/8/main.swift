import _Differentiation
protocol P { @differentiable(reverse) func f<T: Q>(_ x: T) -> [T] }
protocol Q: Differentiable {}
extension Float: P {}
extension Float: Q {}
extension P { @differentiable(reverse) func f<T: Q>(_ x: T) -> [T] { [x] } }
func g(_ x: [Float]) -> Float { (Float(4) as any P).f((x + x)[1])[0] }
do { let d = gradient(at: [2] as [Float], of: g); print(d[0]) }  // expected: 1.0

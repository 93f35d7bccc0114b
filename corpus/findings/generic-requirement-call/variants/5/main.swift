import _Differentiation
protocol P: Differentiable { @differentiable(reverse) subscript(f x: any Q) -> Self { get } }
protocol Q { @differentiable(reverse) subscript<T: P3>(g x: T) -> Float { get } }
protocol P3: Differentiable {}
extension Float: P { subscript(f x: any Q) -> Float { x[g: self] } }
extension Float: Q { subscript<T: P3>(g x: T) -> Float { 2 } }
extension Float: P3 {}
func h<T: P>(_ x: T) -> T { x[f: Float(2) as any Q] }
print(gradient(at: Float(5), of: h))  // expected: 0.0

import _Differentiation
protocol P: Differentiable { @differentiable(reverse) subscript(f x: any Q) -> Float { get } }
protocol Q {}
extension Float: P { subscript(f x: any Q) -> Float { 2 } }
extension Float: Q {}
func g<T: P>(_ x: borrowing (T, T), _ y: any Q) { _ = (copy x).1[f: y] }

import _Differentiation
protocol P: Differentiable {}
protocol Q {}
extension Float: P {}
extension Float: Q {}
extension Q { func f<T: P>(_ x: T) -> Float { 2 } }
@differentiable(reverse) func g<T: P>(_ x: T, _ y: any Q) -> Float { y.f(x) }

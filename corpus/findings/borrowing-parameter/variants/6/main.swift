import _Differentiation
protocol P: Differentiable {}
extension Float: P {}
func f<T: P>(_ x: T) -> Float { 2 }
@differentiable(reverse) func g<T: P>(_ x: borrowing T, _ y: Float) -> Float { y * f((copy x)) }

import _Differentiation
protocol P: Differentiable {}
func f<T: P>(_ x: T) throws -> Float { 2 }
@differentiable(reverse) func g<T: P, U: Differentiable>(_ x: U, _ y: T) -> U? { do { _ = try f(y); return x } catch { return x } }

import _Differentiation
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
protocol P: Differentiable {}
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: Float) -> T { x }
@differentiable(reverse) func g<T: Differentiable>(_ x: T) -> T { f(x, 2) }
@differentiable(reverse) func h<T: P>(_ x: T) -> T { f(x, first(Float(2), x)) }

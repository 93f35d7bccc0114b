import _Differentiation
protocol P: Differentiable {}
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: Float) -> T { x }
@differentiable(reverse) func g<T: Differentiable>(_ x: T) -> T { f(x, 2) }
@differentiable(reverse) func h<T: P>(_ x: T) -> T { f(x, 2) }

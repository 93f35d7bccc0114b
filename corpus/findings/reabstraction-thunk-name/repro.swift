import _Differentiation
func f<T: Differentiable>(_ x: T, _ y: Float) -> T { x }
func g<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { ([2] as [Float]).differentiableReduce(x, f as @differentiable(reverse) (T, Float) -> T) }
@differentiable(reverse) func h<T: Differentiable>(_ x: T) -> T { ([2] as [Float]).differentiableReduce(x, g as @differentiable(reverse) (T, Float) -> T) }

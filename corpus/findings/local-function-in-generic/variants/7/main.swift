import _Differentiation
func g<T: Differentiable>(_ x: T) { @differentiable(reverse) func f(_ y: Float?) -> Float { y! } }

import _Differentiation
func g<T: Differentiable>(_ x: T) { _ = { (y: Float) -> Float in @differentiable(reverse) func f(_ z: Float) -> Float { 2 }; return 2 } as @differentiable(reverse) (Float) -> Float }

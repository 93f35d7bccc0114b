import _Differentiation
func f(_ x: Float) -> @differentiable(reverse) (Float, Float) -> Float { return { (y: Float, z: Float) -> Float in [z].differentiableReduce(Float(2), { (a: Float, b: Float) -> Float in a }) } }

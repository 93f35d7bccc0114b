import _Differentiation
@differentiable(reverse) func f(_ x: @escaping @differentiable(reverse) (Float, Float) -> Float, _ y: [Float]) -> Float { y.differentiableReduce(Float(2), x) }

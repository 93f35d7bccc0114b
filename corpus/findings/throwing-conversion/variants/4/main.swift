import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: @escaping (Float) -> Float) -> [Float] { [x].map(y) }

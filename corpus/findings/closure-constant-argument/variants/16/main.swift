import _Differentiation
@differentiable(reverse) func f(_ x: Double, _ y: @escaping @differentiable(reverse) (Float, Double) -> Float) -> Float { y(2, Double(Float(x))) }

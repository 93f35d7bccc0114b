import _Differentiation
@differentiable(reverse) func f(_ x: Float?, _ y: Float, _ z: @escaping @differentiable(reverse) (Float, Float) -> Float) -> Float { [y].differentiableReduce(g(x), z) }
func g(_ x: Float?) -> Float { x! }

import _Differentiation
func g(_ x: [Float], _ y: Float, _ z: @escaping @differentiable(reverse) (Float, Float) -> Float) -> Float { x.differentiableReduce(y, z) }
@differentiable(reverse) func f(_ x: Float?, _ y: @escaping @differentiable(reverse) (Float, Float) -> Float) -> Float { g([x!], x!, y) }

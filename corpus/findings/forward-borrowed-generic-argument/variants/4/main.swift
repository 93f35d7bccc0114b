import _Differentiation
@differentiable(reverse) func f(_ x: [[Float]], _ y: [Float], _ z: @escaping @differentiable(reverse) ([Float], Float) -> [Float]) -> [Float] { x[0].differentiableReduce(y, z) }

import _Differentiation
@differentiable(reverse) public func f(_ x: Float) async -> Float { x }

import _Differentiation
@differentiable(reverse) public func f(_ x: Float, _ y: Int) -> Float { x }

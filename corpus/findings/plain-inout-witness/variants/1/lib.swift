import _Differentiation
@differentiable(reverse) public func f(_ x: Float, _ y: inout Int) -> Float { x }

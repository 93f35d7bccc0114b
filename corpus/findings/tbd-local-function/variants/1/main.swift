import _Differentiation
@inlinable public func g() { @differentiable(reverse) func f(_ x: Float) -> Float { 2 } }

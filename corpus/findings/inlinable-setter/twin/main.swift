import _Differentiation
@differentiable(reverse) public func first(_ x: Float, _ y: Float) -> Float { x }
extension Float { @inlinable public var f: Float { @differentiable(reverse) get { first(2, self) * self } set {} } }
@differentiable(reverse) public func g(_ x: Float) -> Float { var y = x; y.f = 2; return 2 * y }

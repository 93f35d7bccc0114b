import _Differentiation
extension Float { @inlinable public var f: Float { @differentiable(reverse) get { 2 * self } set {} } }
@differentiable(reverse) public func g(_ x: Float) -> Float { var y = x; y.f = 2; return 2 * y }

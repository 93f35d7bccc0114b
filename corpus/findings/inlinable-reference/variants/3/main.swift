import _Differentiation
extension Float { @differentiable(reverse) public func f(_ x: Float) -> Float { 2 } }
@inlinable public func g() { _ = Float(2).f as @differentiable(reverse) (Float) -> Float }

import _Differentiation
extension Float { @differentiable(reverse) public static func f(_ x: Float) -> Float { 2 } }
@inlinable public func g() -> @differentiable(reverse) (Float) -> Float { Float.f }

import _Differentiation
extension Float { @differentiable(reverse) public static func f(_ x: Float) -> Float { 2 } }
public func h() -> @differentiable(reverse) (Float) -> Float { Float.f }
@inlinable public func g() -> @differentiable(reverse) (Float) -> Float { h() }

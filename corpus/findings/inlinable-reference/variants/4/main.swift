import _Differentiation
extension Float { @differentiable(reverse) public static func f(_ x: Float) -> Float { x } }
public func g(_ x: @escaping @differentiable(reverse) (Float) -> Float = Float.f) {}

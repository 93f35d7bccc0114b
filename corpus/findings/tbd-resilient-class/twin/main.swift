import _Differentiation
public final class C { @differentiable(reverse) public func f(_ x: Float) -> Float { x } }

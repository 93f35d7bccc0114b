import _Differentiation
public class C { @differentiable(reverse) public func f(_ x: Float) -> Float { x } }

import _Differentiation
public class C { @differentiable(reverse) public func f(_ x: Float) -> Float { x } }
public class D: C { @differentiable(reverse) @inlinable public final func g(_ x: Float) -> Float { super.f(x) } }

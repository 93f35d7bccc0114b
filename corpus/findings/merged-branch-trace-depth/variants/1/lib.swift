import _Differentiation
public protocol P {}
extension P { @differentiable(reverse) public func f<T: Differentiable>(_ x: T) -> Float { 2 } }

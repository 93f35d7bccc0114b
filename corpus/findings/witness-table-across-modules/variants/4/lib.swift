import _Differentiation
public protocol P: Differentiable { @differentiable(reverse) func f(_ x: Float) -> Self }
extension Float: P { @differentiable(reverse) public func f(_ x: Float) -> Float { 2 } }
@differentiable(reverse) @_alwaysEmitIntoClient public func g<T: P>(_ x: T, _ y: T) -> T { y.f(2) }

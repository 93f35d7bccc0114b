import _Differentiation
public protocol P: Differentiable { @differentiable(reverse) func f() -> Float }
extension Float: P { @differentiable(reverse) public func f() -> Float { 2 } }
@differentiable(reverse) @_alwaysEmitIntoClient public func g<T: P>(_ x: T) -> Float { x.f() }

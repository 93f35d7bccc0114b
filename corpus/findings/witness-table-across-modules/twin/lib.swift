import _Differentiation
public protocol P: Differentiable { @differentiable(reverse) func f() -> Self }
extension Float: P {}
extension P { @differentiable(reverse) public func f() -> Self { self } }
@differentiable(reverse) public func k<T: P>(_ x: T) -> T { x.f() }
@differentiable(reverse) @inlinable public func g<T: P>(_ x: T, _ y: Float) -> T { k(x) }

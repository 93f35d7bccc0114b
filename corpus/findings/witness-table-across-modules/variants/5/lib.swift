import _Differentiation
public protocol P { @differentiable(reverse) func f(_ x: Float) -> Float }
extension Float: P { @differentiable(reverse, wrt: x) public func f(_ x: Float) -> Float { 2 } }
@differentiable(reverse) @_alwaysEmitIntoClient public func g(_ x: Float, _ y: any P) -> Float { y.f(x) }

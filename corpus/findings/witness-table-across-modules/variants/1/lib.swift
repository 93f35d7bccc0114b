import _Differentiation
public protocol P: Differentiable { @differentiable(reverse) func f() -> Self }
extension Float: P { @differentiable(reverse) public func f() -> Float { 2 } }

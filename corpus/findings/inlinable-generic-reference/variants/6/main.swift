import _Differentiation
@differentiable(reverse) public func f<T: Differentiable>(_ x: T) -> T { x }
@inlinable public func g() { _ = f as @differentiable(reverse) (Float) -> Float }

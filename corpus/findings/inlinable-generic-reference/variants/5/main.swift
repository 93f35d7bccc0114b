import _Differentiation
@differentiable(reverse) public func f<T: Differentiable>(_ x: inout T, _ y: T) {}
@inlinable public func g() -> @differentiable(reverse) (inout Float, Float) -> () { f }

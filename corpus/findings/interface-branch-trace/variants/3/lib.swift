import _Differentiation
@differentiable(reverse) public func f(_ x: Float?) -> Float { _ = x!; return x! }

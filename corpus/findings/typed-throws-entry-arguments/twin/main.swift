import _Differentiation
public enum Failure: Error { case it }
@differentiable(reverse) public func f(_ x: Float) throws -> Float { 2 }

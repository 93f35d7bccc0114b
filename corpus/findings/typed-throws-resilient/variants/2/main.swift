import _Differentiation
public enum Failure: Error { case it }
public func f(_ x: Float) throws(Failure) -> Float { 2 }
@differentiable(reverse) public func g(_ x: Float) -> Float { try! f(x) }

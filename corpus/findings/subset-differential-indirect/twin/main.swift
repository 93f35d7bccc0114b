import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
@differentiable(reverse) public func f(_ x: Float) -> (Float, S) { (2, S(p: 2)) }
@differentiable(reverse) public func g(_ x: Float) -> S {
  var y = f(x)
  return y.1
}

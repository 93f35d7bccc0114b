import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
@differentiable(reverse) public func f(_ x: Float) -> S? { S(p: x) }

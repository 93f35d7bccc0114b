import _Differentiation
@frozen public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}

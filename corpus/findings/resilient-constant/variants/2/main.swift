import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
@differentiable(reverse) public func f(_ x: S) -> Float { let y = x; return y.p }

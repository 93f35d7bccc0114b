import _Differentiation
public final class C: Differentiable {
  public var p: Float
  public init(p: Float) { self.p = p }
}
@differentiable(reverse) public func f(_ x: Float) -> C { C(p: x) }

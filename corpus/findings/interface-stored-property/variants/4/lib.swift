import _Differentiation
public class C: Differentiable {
  @differentiable(reverse) public var p: Float
  public init(p: Float) { self.p = p }
}

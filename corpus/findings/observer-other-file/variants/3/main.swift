import _Differentiation
public struct S: Differentiable {
  public var p: Float { didSet {} }
  @differentiable(reverse) public init(p: Float) { self.p = p }
  @inlinable public var f: Float { get { 2 } @differentiable(reverse) set { self.p -= 2 } }
}

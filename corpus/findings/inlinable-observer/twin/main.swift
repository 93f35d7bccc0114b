import _Differentiation
public struct S: Differentiable {
  public var p: Float { didSet {} }
  @differentiable(reverse) public init(p: Float) { self.p = p }
  @inlinable public var f: Float { get { 2 } @differentiable(reverse) set { g(&self, 2) } }
}
@differentiable(reverse, wrt: x) public func g(_ x: inout S, _ y: Float) { x.p += y }

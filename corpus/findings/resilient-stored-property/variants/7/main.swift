import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
@differentiable(reverse) @inlinable public func f(_ x: S) -> Float { x.p }

import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
public func f(_ x: S, _ y: Float) -> Float { y }
@differentiable(reverse) public func g(_ x: S) -> Float { f(x, x.p) }

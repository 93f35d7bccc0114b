import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
@differentiable(reverse) public func g(_ x: S) -> Float {
  func f() -> Float { _ = x.p; return 2 }
  return f()
}

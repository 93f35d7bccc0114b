import _Differentiation
public final class C: Differentiable {
  @differentiable(reverse) public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
public func f() -> C { C(p: 2) }

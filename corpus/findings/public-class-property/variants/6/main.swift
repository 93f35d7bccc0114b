import _Differentiation
public class C: Differentiable {
  @differentiable(reverse) public var p: Float { didSet {} }
  public init(p: Float) { self.p = p }
  @differentiable(reverse) @inlinable public func f() -> Float { 2 }
}

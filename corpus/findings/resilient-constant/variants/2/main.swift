import _Differentiation
public class C: Differentiable {
  @differentiable(reverse) public var p: Float
  public init(p: Float) { self.p = p }
  public func f() -> Float { 2 }
}
public class D: C {
  public override init(p: Float) { super.init(p: p) }
  @differentiable(reverse) public override func f() -> Float { let x = self as C; return x.p }
}

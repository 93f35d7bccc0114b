import _Differentiation
public class C: Differentiable {
  @differentiable(reverse) public var p: Float
  public init(p: Float) { self.p = p }
  @differentiable(reverse) public func f<T: Differentiable>(_ x: T) -> T { x }
}
public class D: C {
  public override init(p: Float) { super.init(p: p) }
  @differentiable(reverse) public override func f<T: Differentiable>(_ x: T) -> T { super.f(x) }
}

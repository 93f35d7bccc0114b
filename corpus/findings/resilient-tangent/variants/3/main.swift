import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
  @differentiable(reverse) public var g: Float { f(C(p: self.p)) }
}
public class C: Differentiable {
  @differentiable(reverse) public var p: Float
  public init(p: Float) { self.p = p }
}
public func f(_ x: C) -> Float { 2 }

import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
  public func f(_ x: Float) -> Float { 2 }
}
print(gradient(at: Float(2), of: S(p: 7).f))  // expected: 0.0

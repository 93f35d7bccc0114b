import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
public func f(_ x: Float) -> Float { (S(p: x) as S?)!.p }
print(gradient(at: Float(2), of: f))  // expected: 1.0

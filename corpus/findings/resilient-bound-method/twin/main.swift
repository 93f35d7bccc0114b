import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
  public func f(_ x: S) -> Float { 2 }
}
do { let d = gradient(at: S(p: 6), of: { (x: S) -> Float in S(p: 3).f(x) }); print(d.p) }

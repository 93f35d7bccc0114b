import _Differentiation
public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
@differentiable(reverse) public func f(_ x: S?) -> Float {
  var y = S(p: 2)
  if let z = x { y.p = z.p }
  return y.p
}

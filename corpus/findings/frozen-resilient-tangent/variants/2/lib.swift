import _Differentiation
@frozen public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
  public struct TangentVector: Differentiable, AdditiveArithmetic { public var p: Float }
  public mutating func move(by: TangentVector) {}
}

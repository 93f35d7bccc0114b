import _Differentiation
@frozen public struct S: Differentiable {
  public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
  @frozen public struct TangentVector: Differentiable, AdditiveArithmetic { public var p: Float }
  public mutating func move(by: TangentVector) {}
}
@differentiable(reverse) @inlinable public func f(_ x: S) -> Float { x.p }

import _Differentiation
public struct S: Differentiable {
  @noDerivative public var p: @differentiable(reverse) (Float, Float) -> Float
  public init(p: @escaping @differentiable(reverse) (Float, Float) -> Float) { self.p = p }
}
public func f(_ x: S, _ y: S) {}

import _Differentiation
public struct S: Differentiable {
  public var p: [Float]
  @differentiable(reverse) public init(p: [Float]) { self.p = p }
}
public func f(_ x: S, _ y: (Float, Float), _ z: Float) -> Float { z }
@differentiable(reverse) public func g(_ x: S, _ y: Float) -> Float { f(x, (y, y), y) }

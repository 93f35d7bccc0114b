import _Differentiation
public func stub<R>() -> R { fatalError() }
public class Node: Differentiable { var value: Float = stub() }
public struct PointWithCount: Differentiable {
  var value: Float
  @noDerivative public var extra: Int
}
public struct Point: Differentiable { var value: Float }
extension Array {
  @differentiable(reverse where Element: Node)
  public func f(x: inout (Float) -> Float, y: ((Double, PointWithCount), (AnyDerivative, Float))) -> Point? { return stub() }
}

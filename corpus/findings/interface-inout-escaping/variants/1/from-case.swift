import _Differentiation
func stub<R>() -> R { fatalError() }
class Node: Differentiable { var value: Float = stub() }
struct PointWithCount: Differentiable {
  var value: Float
  @noDerivative var extra: Int
}
struct Point: Differentiable { var value: Float }
extension Array {
  @differentiable(reverse where Element: Node)
  func f(x: inout (Float) -> Float, y: ((Double, PointWithCount), (AnyDerivative, Float))) -> Point? { return stub() }
}

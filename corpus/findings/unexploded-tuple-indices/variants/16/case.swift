import _Differentiation
func stub<R>() -> R { fatalError() }
struct Point: Differentiable { var value: Float }
struct PointWithPoint: Differentiable {
  var value: Float
  var extra: Point
}
extension PointWithPoint {
  @differentiable(reverse)
  init(_ x: inout (AnyDifferentiable, Double), _ y: Float, _ z: Double, w: Float?) { self = stub() }
}

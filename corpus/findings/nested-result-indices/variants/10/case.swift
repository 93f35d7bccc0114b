import _Differentiation
func stub<R>() -> R { fatalError() }
struct Point: Differentiable {}
struct Tagged: Differentiable {}
protocol Base {
  @differentiable(reverse)
  func f(x: Point) -> (Float, ((Point, Int), Float))
}
class Host {}
extension Host: Base { func f(x: Point) -> (Float, ((Point, Int), Float)) { return stub() } }

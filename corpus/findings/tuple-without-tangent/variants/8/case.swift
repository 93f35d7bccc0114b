import _Differentiation
func stub<R>() -> R { fatalError() }
struct Plain { var value: Float }
extension Plain {
  @differentiable(reverse, wrt: y where T: Differentiable)
  func f<T>(at_0 x: Float = stub(), at_x_1 y: (Bool, Double??), _ z: T) -> ([Double.TangentVector], Double) { return stub() }
}

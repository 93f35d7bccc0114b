import _Differentiation
class S: Differentiable {
  @differentiable(reverse)
  func f<T>(x: inout (T, Float), y: Float, z: inout Float) {}
}

import _Differentiation
class S: Differentiable {
  @differentiable(reverse)
  func f<T>(x: inout Float, y: T) {}
}
class A: S {
  @differentiable(reverse)
  override func f<T>(x: inout Float, y: T) {}
}

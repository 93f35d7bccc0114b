import _Differentiation
class S {
  @differentiable(reverse where T == Float)
  func f<T>(x: T, y: inout Float) {}
}

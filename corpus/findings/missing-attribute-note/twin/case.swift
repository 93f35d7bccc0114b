import _Differentiation
protocol P {
  @differentiable(reverse)
  func f<T: Collection>(x: inout Float, y: T.Element, z: T)
}
struct S {
  @differentiable(reverse, wrt: x)
  func f<T: Collection>(x: inout Float, y: T.Element, z: T) {}
}
extension S: P {}

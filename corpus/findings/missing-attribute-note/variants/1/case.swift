import _Differentiation
protocol P {
  @differentiable(reverse)
  func f<T: Collection>(x: inout Float, y: T.Element, z: T)
}
struct S { func f<T: Collection>(x: inout Float, y: T.Element, z: T) {} }
extension S: P {}

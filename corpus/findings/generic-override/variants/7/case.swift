import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {
  @differentiable(reverse, wrt: self where T.Element == Float)
  func f<T: Collection>(x: Array<T.Element>, y: T) -> Float { return stub() }
}
class A: S {
  @differentiable(reverse, wrt: self where T.Element == Float)
  override func f<T: Collection>(x: Array<T.Element>, y: T) -> Float { return stub() }
}

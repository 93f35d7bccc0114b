import _Differentiation
func stub<R>() -> R { fatalError() }
public protocol Base: Differentiable { var p: Float { get @differentiable(reverse) set } }
public final class Host: Differentiable, Base { var value: Float = stub() }
extension Host {
  @differentiable(reverse, wrt: self)
  public var p: Float { get { return stub() } set {} }
}

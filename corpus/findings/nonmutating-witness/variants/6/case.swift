import _Differentiation
func stub<R>() -> R { fatalError() }
public protocol P: Differentiable {
  @differentiable(reverse, wrt: self)
  var p: Float { get set }
}
public class S: Differentiable, P {
  var q: Float = stub()
  @differentiable(reverse, wrt: self)
  public var p: Float { get { return stub() } set {} }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P: Differentiable { var p: Float { get @differentiable(reverse) set } }
class S: P {}
extension P { var p: Float { get { return stub() } @differentiable(reverse) set {} } }

import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P: Differentiable { var p: Float { get @differentiable(reverse) set } }
class S: P { var p: Float { get { return stub() } set {} } }

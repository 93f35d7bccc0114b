import _Differentiation
extension Optional where Wrapped: Differentiable { var f: Wrapped? { get { self } @differentiable(reverse) set { let x: (Wrapped?, Int?) = (self, 0); self = x.0 } } }

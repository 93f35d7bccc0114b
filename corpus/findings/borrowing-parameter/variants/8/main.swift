import _Differentiation
@differentiable(reverse) func f(_ x: borrowing Float) -> Float { (copy x) }

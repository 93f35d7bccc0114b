import _Differentiation
func f(_ x: borrowing (Float, Float)) -> Float { (copy x).1 }

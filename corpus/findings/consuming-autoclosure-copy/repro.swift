import _Differentiation
func f(_ x: consuming Float) -> Bool { true && (2 < (copy x)) }

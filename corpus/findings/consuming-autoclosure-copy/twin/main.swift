import _Differentiation
func f(_ x: consuming Float) -> Bool { let y = copy x; return true && (2 < y) }

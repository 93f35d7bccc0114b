import _Differentiation
func f(x: borrowing ([Float], Float)) {}

import _Differentiation
func f(x: __shared ([Float], Float)) {}

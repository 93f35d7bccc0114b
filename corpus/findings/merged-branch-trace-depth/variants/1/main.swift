import _Differentiation
import lib

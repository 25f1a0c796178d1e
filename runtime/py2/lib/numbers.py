"""The abstract base classes of numbers."""
from __future__ import division
from abc import ABCMeta, abstractmethod, abstractproperty

__all__ = ["Number", "Complex", "Real", "Rational", "Integral"]


def _abstract(name):
    def method(self, *operands):
        raise NotImplementedError

    method.__name__ = name
    return method


def _require(namespace, special, reflected=""):
    """Add abstract special methods to a class body; those in reflected come with their twins."""
    for word in (special + " " + reflected).split() + ["r" + word for word in reflected.split()]:
        namespace["__%s__" % word] = abstractmethod(_abstract("__%s__" % word))


class Number(object):
    """Any number."""

    __metaclass__ = ABCMeta
    __slots__ = ()
    __hash__ = None


class Complex(Number):
    """A number with a real and an imaginary part."""

    __slots__ = ()
    _require(locals(), "complex neg pos abs eq", "add mul div truediv pow")
    real, imag = abstractproperty(_abstract("real")), abstractproperty(_abstract("imag"))
    conjugate = abstractmethod(_abstract("conjugate"))

    def __nonzero__(self):
        return self != 0

    def __ne__(self, other):
        return not self == other

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other


class Real(Complex):
    """A number that can be ordered, and made a float."""

    __slots__ = ()
    _require(locals(), "float trunc lt le", "floordiv mod")
    real, imag = property(lambda self: +self), property(lambda self: 0)

    def conjugate(self):
        return +self

    def __complex__(self):
        return complex(float(self))

    def __divmod__(self, other):
        return self // other, self % other

    def __rdivmod__(self, other):
        return other // self, other % self


class Rational(Real):
    """A number with a numerator and a denominator."""

    __slots__ = ()
    numerator = abstractproperty(_abstract("numerator"))
    denominator = abstractproperty(_abstract("denominator"))

    def __float__(self):
        return self.numerator / self.denominator


class Integral(Rational):
    """A whole number, with the operations on bits."""

    __slots__ = ()
    _require(locals(), "long pow invert", "lshift rshift and xor or")
    numerator, denominator = property(lambda self: +self), property(lambda self: 1)

    def __index__(self):
        return long(self)

    def __float__(self):
        return float(long(self))


Complex.register(complex)
Real.register(float)
map(Integral.register, (int, long))

"""The features that a module can switch on with "from __future__ import"."""


class _Feature:
    def __init__(self, optional, mandatory, compiler_flag):
        self.optional, self.mandatory = optional, mandatory
        self.compiler_flag = compiler_flag

    def getOptionalRelease(self):
        return self.optional

    def getMandatoryRelease(self):
        return self.mandatory

    def __repr__(self):
        return "_Feature%r" % ((self.optional, self.mandatory, self.compiler_flag),)


_three = (3, 0, 0, "alpha", 0)
nested_scopes = _Feature((2, 1, 0, "beta", 1), (2, 2, 0, "alpha", 0), 0x10)
generators = _Feature((2, 2, 0, "alpha", 1), (2, 3, 0, "final", 0), 0)
division = _Feature((2, 2, 0, "alpha", 2), _three, 0x2000)
absolute_import = _Feature((2, 5, 0, "alpha", 1), _three, 0x4000)
with_statement = _Feature((2, 5, 0, "alpha", 1), (2, 6, 0, "alpha", 0), 0x8000)
print_function = _Feature((2, 6, 0, "alpha", 2), _three, 0x10000)
unicode_literals = _Feature((2, 6, 0, "alpha", 2), _three, 0x20000)
all_feature_names = """nested_scopes generators division absolute_import with_statement
print_function unicode_literals""".split()

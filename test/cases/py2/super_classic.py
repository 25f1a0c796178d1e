class A:
    def f(self):
        return "A.f"


class B(A):
    def f(self):
        return super(B, self).f()


for attempt in range(3):
    try:
        print B().f()
    except TypeError as e:
        print e

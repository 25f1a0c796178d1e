"""Build model classes from table descriptions and validate JSON records against them."""
import json
import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from numbers import Real

TENANTS = 360
RECORDS = 180


class Invalid(ValueError):
    def __init__(self, field, reason):
        super().__init__(f"{field}: {reason}")
        self.field = field


def between(low, high):
    return lambda value: low <= value <= high


def matches(pattern):
    compiled = re.compile(pattern)

    def check(value):
        return compiled.fullmatch(value) is not None

    return check


class Field:
    def __init__(self, kind, *checks, required=True, default=None):
        self.kind = kind
        self.checks = checks
        self.required = required
        self.default = default

    def __set_name__(self, owner, name):
        self.name = name
        self.storage = "_" + name

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        return getattr(instance, self.storage, self.default)

    def __set__(self, instance, value):
        if issubclass(self.kind, Model) and isinstance(value, Mapping):
            value = self.kind(**value)
        if not isinstance(value, self.kind):
            raise Invalid(self.name, f"expected {self.kind.__name__}")
        if not all(check(value) for check in self.checks):
            raise Invalid(self.name, f"{value!r} is not allowed")
        setattr(instance, self.storage, value)


class Model:
    fields = {}

    def __init_subclass__(cls, **kwargs):
        super().__init_subclass__(**kwargs)
        own = {name: f for name, f in vars(cls).items() if isinstance(f, Field)}
        cls.fields = {**cls.fields, **own}

    def __init__(self, **values):
        for name, field in self.fields.items():
            if name in values:
                setattr(self, name, values[name])
            elif field.required:
                raise Invalid(name, "missing")

    def as_dict(self):
        pairs = ((name, getattr(self, name)) for name in self.fields)
        return {k: v.as_dict() if isinstance(v, Model) else v for k, v in pairs}


def models_for(tenant):
    class Address(Model):
        town = Field(str, str.istitle)
        postcode = Field(str, matches(r"[A-Z]{2}\d{1,2} \d[A-Z]{2}"))

    class Person(Model):
        login = Field(str, matches(r"[a-z][a-z0-9_]{2,15}"))
        age = Field(int, between(16 + tenant % 6, 99))
        address = Field(Address)

    extras = {
        "credit": Field(Real, between(0, 900 + tenant), required=False, default=0),
        "tags": Field(Sequence, lambda tags: len(tags) <= 3, required=tenant % 5 == 0),
    }
    return type(f"Customer{tenant}", (Person,), extras)


def upload(tenant):
    rows = []
    for n in range(tenant, tenant + RECORDS):
        row = {
            "login": f"user_{n}" if n % 29 else "No Good",
            "age": 15 + n * 7 % 70 if n % 41 else "unknown",
            "address": {"town": ("Leeds", "Bath", "York")[n % 3], "postcode": f"LS{n % 105} {n % 9}AB"},
        }
        if n % 2:
            row["credit"] = n * 13 % 1000 + 0.5
        if n % 7:
            row["tags"] = ["new", "trade", "postal"][:n % 4]
        rows.append(row)
    return json.dumps(rows)


def main():
    problems = Counter()
    checksum = 0
    for tenant in range(TENANTS):
        customer = models_for(tenant)
        accepted = []
        for row in json.loads(upload(tenant)):
            try:
                accepted.append(customer(**row))
            except Invalid as error:
                problems[error.field] += 1
        accepted.sort(key=lambda c: (c.address.town, -c.age, c.login))
        checksum = zlib.crc32(json.dumps([c.as_dict() for c in accepted]).encode(), checksum)
    print(checksum, sorted(problems.items()))


if __name__ == "__main__":
    main()

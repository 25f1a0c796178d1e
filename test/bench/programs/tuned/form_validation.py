"""Declarative forms: fields are descriptors, and each tenant builds its own form classes."""
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

SIZE = 1000


class Invalid(ValueError):
    pass


class Field(ABC):
    def __init__(self, *, required=True, default=None):
        self.required = required
        self.default = default

    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, form, owner=None):
        return self if form is None else form.__dict__.get(self.name, self.default)

    def __set__(self, form, value):
        form.__dict__[self.name] = self.clean(value)

    @abstractmethod
    def clean(self, value): ...


class Integer(Field):
    def __init__(self, low=0, high=100, **options):
        super().__init__(**options)
        self.low, self.high = low, high

    def clean(self, value):
        try:
            number = int(value)
        except (TypeError, ValueError) as error:
            raise Invalid("not a number") from error
        if not self.low <= number <= self.high:
            raise Invalid(f"must be from {self.low} to {self.high}")
        return number


class Text(Field):
    def clean(self, value):
        return " ".join(str(value).split()).title()


class Email(Field):
    pattern = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")

    def clean(self, value):
        if not self.pattern.fullmatch(value):
            raise Invalid("not an address")
        return value.lower()


class Tags(Field):
    def clean(self, value):
        if isinstance(value, str) or not isinstance(value, Sequence):
            raise Invalid("must be a list")
        return sorted(set(value))


class FormMeta(type):
    def __new__(mcs, name, bases, namespace):
        cls = super().__new__(mcs, name, bases, namespace)
        cls.fields = {
            key: value for base in reversed(cls.__mro__) for key, value in vars(base).items() if isinstance(value, Field)
        }
        return cls


class Form(metaclass=FormMeta):
    def __init__(self, data):
        if not isinstance(data, Mapping):
            raise TypeError("a form takes a mapping")
        self.errors = {}
        for name, field in self.fields.items():
            if name in data:
                try:
                    setattr(self, name, data[name])
                except Invalid as error:
                    self.errors[name] = str(error)
            elif field.required:
                self.errors[name] = "is required"

    def response(self):
        if self.errors:
            return {"ok": False, "errors": self.errors}
        return {"ok": True, "data": {name: getattr(self, name) for name in self.fields}}


class Contact(Form):
    name = Text()
    email = Email()


def signup_form(tenant):
    class Signup(Contact):
        age = Integer(low=13 + tenant % 6, high=120)
        seats = Integer(1, 5 + tenant % 20, required=False, default=1)
        interests = Tags(required=False, default=())
    return Signup


def request_body(n):
    body = {"name": f"  user   number {n}", "email": f"User.{n}@example.org" if n % 11 else "nobody"}
    body["age"] = str(10 + n % 70) if n % 17 else "old"
    if n % 2:
        body.update(seats=n % 9, interests=["go", "chess", "go", f"club{n % 5}"])
    return json.dumps(body)


accepted = sent = 0
for tenant in range(SIZE):
    form_class = signup_form(tenant)
    for n in range(tenant * 60, tenant * 60 + 60):
        reply = form_class(json.loads(request_body(n))).response()
        accepted += reply["ok"]
        sent += len(json.dumps(reply))
print(accepted, sent)

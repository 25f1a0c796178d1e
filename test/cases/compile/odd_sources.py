"""Which fault compile() finds first, and what it takes for a future statement."""
for source in (
    "from .__future__ import whatever",
    "from .__future__ import annotations",
    "x = 1\nfrom ..__future__ import annotations",
    "x = '雪'\n".encode("utf-16"),
    b"# coding: nonesuch\n\0",
):
    try:
        print(compile(source, "<lesson>", "exec").co_flags)
    except SyntaxError as error:
        print(error)

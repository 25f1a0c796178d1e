import os
if os.name == "posix":
    import grp, pathlib, pwd
    root, group = pwd.getpwuid(0), grp.getgrgid(0)
    assert root.pw_name == "root" and root.pw_shell.startswith("/") and root in pwd.getpwall() and pwd.getpwnam("root") == root
    assert type(group.gr_mem) is list and group in grp.getgrall() and grp.getgrnam(group.gr_name) == group
    assert pathlib.Path("/").group() == grp.getgrgid(os.stat("/").st_gid).gr_name
    try: grp.getgrnam("no such group")
    except KeyError as e: assert e.args == ("getgrnam(): name not found: 'no such group'",)
    else: assert False
print("checked")

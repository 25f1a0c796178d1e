//go:build unix

package posix

import (
	"os"
	"os/user"
	"strconv"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/types/structseq"
)

// accounts is the system's table of users or of groups. A row starts with a name, a password and a number.
type accounts struct {
	path    string
	columns int
	entry   func(c *call, row []string) object.Value
	// These ask the system for a row that the file lacks: macOS keeps people elsewhere.
	byName, byNumber func(string) []string
}

const nameColumn, numberColumn = 0, 2

var (
	passwordEntry = structseq.Declare(structseq.Description{Name: "pwd.struct_passwd", Doc: "A user's account.",
		Fields: "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell"})
	groupEntry = structseq.Declare(structseq.Description{Name: "grp.struct_group", Doc: "A group of users.",
		Fields: "gr_name gr_passwd gr_gid gr_mem"})

	users = accounts{path: "/etc/passwd", columns: 7, entry: (*call).user,
		byName:   func(name string) []string { return userRow(user.Lookup(name)) },
		byNumber: func(id string) []string { return userRow(user.LookupId(id)) }}
	groups = accounts{path: "/etc/group", columns: 4, entry: (*call).group,
		byName:   func(name string) []string { return groupRow(user.LookupGroup(name)) },
		byNumber: func(id string) []string { return groupRow(user.LookupGroupId(id)) }}
)

func init() {
	object.DeclareModule("pwd", func(m *object.ModuleBuilder) error {
		m.Doc("The accounts of users.")
		m.Type(passwordEntry.Spec)
		users.define(definer{m}, "uid", "getpwuid(uidobj, /)", "getpwnam(name, /)", "getpwall()")
		return nil
	})
	object.DeclareModule("grp", func(m *object.ModuleBuilder) error {
		m.Doc("The groups of users.")
		m.Type(groupEntry.Spec)
		groups.define(definer{m}, "gid", "getgrgid(id)", "getgrnam(name)", "getgrall()")
		return nil
	})
}

func (a *accounts) define(d definer, number, byNumber, byName, all string) {
	d.add(byNumber, "Return the entry with a number.", func(c *call) object.Value {
		if !c.t.HasIndex(c.args[0]) {
			c.failf(object.TypeError, "%s should be integer, not %s", number, c.t.TypeName(c.args[0]))
			return object.Nil
		}
		id := strconv.Itoa(c.size(0))
		return a.find(c, numberColumn, id, a.byNumber, number+" not found: "+id)
	})
	d.add(byName, "Return the entry with a name.", func(c *call) object.Value {
		return a.find(c, nameColumn, c.text(0), a.byName, "name not found: "+c.t.ReprOr(c.args[0]))
	})
	d.add(all, "List all the entries.", func(c *call) object.Value {
		var entries []object.Value
		for _, row := range a.rows() {
			entries = append(entries, a.entry(c, row))
		}
		return c.t.NewList(entries).Value()
	})
}

func (a *accounts) rows() (rows [][]string) {
	table, _ := os.ReadFile(a.path) // without the file there are no rows
	for line := range strings.Lines(string(table)) {
		if row := strings.Split(strings.TrimSuffix(line, "\n"), ":"); len(row) == a.columns && line[0] != '#' {
			rows = append(rows, row)
		}
	}
	return rows
}

func (a *accounts) find(c *call, column int, key string, ask func(string) []string, complaint string) object.Value {
	for _, row := range a.rows() {
		if row[column] == key {
			return a.entry(c, row)
		}
	}
	if row := ask(key); row != nil {
		return a.entry(c, row)
	}
	c.failf(object.KeyError, "%s(): %s", c.name, complaint)
	return object.Nil
}

func userRow(u *user.User, err error) []string {
	if err != nil {
		return nil
	}
	return []string{u.Username, "*", u.Uid, u.Gid, u.Name, u.HomeDir, ""}
}

func groupRow(g *user.Group, err error) []string {
	if err != nil {
		return nil
	}
	return []string{g.Name, "*", g.Gid, ""}
}

func (c *call) accountNumber(digits string) object.Value {
	n, _ := strconv.Atoi(digits) // always a number on Unix
	return c.t.Int(n)
}

func (c *call) user(row []string) object.Value {
	return passwordEntry.New(c.t, c.named(row[0]), c.named(row[1]), c.accountNumber(row[2]), c.accountNumber(row[3]),
		c.named(row[4]), c.named(row[5]), c.named(row[6]))
}

func (c *call) group(row []string) object.Value {
	var members []object.Value
	for name := range strings.FieldsFuncSeq(row[3], func(r rune) bool { return r == ',' }) {
		members = append(members, c.named(name))
	}
	return groupEntry.New(c.t, c.named(row[0]), c.named(row[1]), c.accountNumber(row[2]), c.t.NewList(members).Value())
}

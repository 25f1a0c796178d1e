package magics

import (
	"cmp"
	"slices"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/object"
)

// CompareMagic returns %%compare, for a shell that can run a cell in both Pythons.
func (r *Registry) CompareMagic(runBoth func(host Host, body string) (old, modern Run, err error)) *Magic {
	return view(Magic{
		Name:    "compare",
		Summary: "Run the cell as Python 2.7 and as 3.12, and show what differs.",
		Usage:   []string{"%%compare"},
		Details: "Shows what each prints, and the metaclass and search order of each class that the cell makes.\nPython 2.7 uses the variables of %%py2.",
		Example: "%%compare\nclass A: pass\nprint(type(A))",
	}, nil, func(s *scene) (*answer, error) {
		if s.args != "" {
			return nil, UsageError("%%compare takes no argument: write the code on the lines under it.")
		}
		old, modern, err := runBoth(s.host, s.body)
		r.noteUnusedMetaclasses(s.host, false) // the comparison says it
		if err != nil {
			return nil, err
		}
		return s.drawComparison(old, modern), nil
	})
}

// A Run is what one Python made of a cell.
type Run struct {
	Printed, Result, Error string
	Classes                []MadeClass
}

// A MadeClass is a class as %%compare describes it.
type MadeClass struct {
	name, metaclass string
	order           []string
}

// ClassesMadeIn describes the classes in __main__ that the cell of this name made, oldest first.
func ClassesMadeIn(host Host, cell string) []MadeClass {
	var classes []*object.Type
	for _, v := range host.Globals().All {
		if v.Kind() == object.KindType && v.AsType().Origin != nil && v.AsType().Origin.Place.File == cell {
			classes = append(classes, v.AsType())
		}
	}
	slices.SortFunc(classes, func(a, b *object.Type) int { return cmp.Compare(a.Serial, b.Serial) })
	name := func(c *object.Type) string { return clip(c.ShortName(), longestName) }
	return mapped(slices.Compact(classes), func(c *object.Type) MadeClass { return MadeClass{name(c), name(c.Type()), mapped(c.MRO, name)} })
}

// comparison is a table with a column for each Python.
type comparison struct {
	diagram.Table
	differences, mostRows int
}

// add compares two texts, of which an empty one is missing.
func (c *comparison) add(label text, old, modern string, same bool) {
	const longestLine = 200
	show := func(s string, tone diagram.Tone) text {
		if s == "" {
			return muted("nothing")
		} else if s = clip(s, longestLine); same {
			return code(s).In(diagram.Muted)
		}
		return code(s).In(tone).Strong()
	}
	row := diagram.Cells(label, show(old, diagram.MetaTone), choose(same, muted("="), say("≠").Strong()), show(modern, diagram.ClassTone))
	if !same {
		row.Tone = diagram.Win
		c.differences++
	}
	if len(c.Rows) < c.mostRows || !same && c.differences < c.mostRows {
		c.Rows = append(c.Rows, row)
	} else if c.Rows[len(c.Rows)-1].Note == nil {
		c.Rows = append(c.Rows, diagram.Row{Note: muted("… and more that is not shown")})
	}
}

// addLines pairs the lines that were printed, skipping ahead on one side to find a line of the other.
func (c *comparison) addLines(old, modern []string) {
	const lookAhead = 20
	comesLater := func(line string, lines []string) bool {
		return slices.Contains(lines[:min(len(lines), lookAhead)], line)
	}
	for label := say("prints"); len(old)+len(modern) > 0; label = nil {
		var left, right string
		takeLeft := len(old) > 0 && (len(modern) <= len(old) || old[0] == modern[0] || !comesLater(old[0], modern))
		takeRight := len(modern) > 0 && (len(old) <= len(modern) || old[0] == modern[0] || !comesLater(modern[0], old))
		if takeLeft {
			left, old = old[0], old[1:]
		}
		if takeRight {
			right, modern = modern[0], modern[1:]
		}
		c.add(label, strings.Replace(left, "\n", " ", 1), strings.Replace(right, "\n", " ", 1), left == right)
	}
}

func (s *scene) drawComparison(old, modern Run) *answer {
	c := &comparison{Table: diagram.Table{Columns: diagram.Heads("", "Python 2.7", "", "Python 3.12"), Ruled: true}, mostRows: s.limit(40)}
	c.addLines(slices.Collect(strings.Lines(old.Printed)), slices.Collect(strings.Lines(modern.Printed)))
	if old.Result+modern.Result != "" {
		c.add(say("gives"), old.Result, modern.Result, old.Result == modern.Result)
	}
	if old.Error+modern.Error != "" {
		c.add(say("raises"), old.Error, modern.Error, old.Error == modern.Error)
	}
	sentence := choose(c.differences == 0, say("The cell shows the same in both."), say("What the cell shows differs in {}.", counted(c.differences, "line")))
	var classic, reordered, ignoring []string
	for _, was := range old.Classes {
		at := slices.IndexFunc(modern.Classes, func(other MadeClass) bool { return other.name == was.name })
		if at < 0 {
			continue
		}
		now := modern.Classes[at]
		if was.metaclass == "classobj" {
			classic = append(classic, was.name)
		} else if was.metaclass != now.metaclass {
			ignoring = append(ignoring, was.name)
			c.add(say("type of `{}`", was.name), was.metaclass, now.metaclass, false)
		}
		if !slices.Equal(was.order, now.order) && !slices.Equal(was.order, now.order[:len(now.order)-1]) {
			reordered = append(reordered, was.name)
			c.add(say("order of `{}`", was.name), strings.Join(was.order, " → "), strings.Join(now.order, " → "), false)
		}
	}
	if classic != nil {
		c.add(say("type of {}", listed(classic)), "classobj", modern.metaclassOf(classic[0]), false)
	}
	if reordered != nil {
		sentence = sentences(sentence, say("Python 2.7 searches the bases of a classic class depth first, and 3.12 by C3, which changes the order of {}.", listed(reordered)))
	}
	if ignoring != nil {
		sentence = sentences(sentence, say("Only 2.7 reads `__metaclass__`, which changes the metaclass of {}.", listed(ignoring)))
	}
	if strings.Contains(old.Printed+old.Result+old.Error, "unbound method ") {
		sentence = sentences(sentence, say("Read from its class, a function is an unbound method in 2.7, which checks its first argument; in 3.12 it is just the function."))
	}
	a := &answer{
		View:     diagram.View{Title: say("Python 2.7 beside Python 3.12"), Sentence: sentence},
		question: say("What does this cell show in Python 2.7, and what in 3.12?"),
	}
	if c.Rows != nil {
		a.Body = &c.Table
	}
	return a
}

func (r Run) metaclassOf(name string) string {
	return r.Classes[slices.IndexFunc(r.Classes, func(c MadeClass) bool { return c.name == name })].metaclass
}

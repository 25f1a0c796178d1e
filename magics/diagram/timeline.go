package diagram

import "strconv"

// A Timeline is numbered steps, in the order they happened.
type Timeline []Step

// A Step is one thing that happened, inside the last step of lesser depth.
type Step struct {
	Depth  int
	What   Text
	Tone   Tone
	Result Text
	Tag    string // a technical name for the step
	Place  string
	Aside  bool // a remark between steps, with no number and no bar
	Stands int  // for an aside, how many steps it takes the place of
}

// Count returns how many numbers the step uses up.
func (s Step) Count() int {
	if s.Aside {
		return s.Stands
	}
	return 1
}

const deepestStep = 8

func (t Timeline) table() *Table {
	table := &Table{Columns: []Column{{Align: Right}, {}, {}, {}, {Align: Right}}}
	count := 0
	for _, s := range t {
		row := Cells(nil, s.What, s.Result, Code(s.Tag).In(Muted), Code(s.Place).In(Muted))
		row.Cells[1].Indent = min(s.Depth, deepestStep)
		if count += s.Count(); !s.Aside {
			row.Cells[0].Text = Words(strconv.Itoa(count)).In(Muted)
			row.Cells[1].Frame = &Box{Shape: Bar, Tone: s.Tone}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (t Timeline) draw(width float64) *Picture { return t.table().draw(width) }
func (t Timeline) lines(columns int) []string  { return t.table().lines(columns) }

// A Struct is fields laid end to end in memory.
type Struct []Field

// A Field is Size bytes at Offset.
type Field struct {
	Offset, Size int
	Name         string
	Tone         Tone
	Value, Note  Text
}

func (s Struct) table() *Table {
	table := &Table{Columns: Heads("offset", "field", "bytes", "holds", ""), Tight: true}
	table.Columns[0].Align, table.Columns[2].Align = Right, Right
	for _, f := range s {
		row := Cells(Code(strconv.Itoa(f.Offset)).In(Muted), Code(f.Name), Code(strconv.Itoa(f.Size)).In(Muted), f.Value, f.Note.In(Muted))
		row.Cells[1].Frame = &Box{Shape: Square, Tone: f.Tone, Dashed: f.Offset < 0}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (s Struct) draw(width float64) *Picture { return s.table().draw(width) }
func (s Struct) lines(columns int) []string  { return s.table().lines(columns) }

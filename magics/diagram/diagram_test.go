package diagram_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	d "obtype/magics/diagram"
	"obtype/magics/diagram/diagramtest"
)

var stems = []string{
	"A", "Duck", "动物", "会飞又会游泳的鸭子", "<script>&", `"]]>`, "Ωμέγα", "Класс", "🦆", "e\u0301e\u0301", "a b", "x\n\x00\u202e\xed\xa0\x80",
	"AbstractSingletonProxyFactoryBeanWithAVeryLongNameIndeed", strings.Repeat("很长的名字", 9),
}

func name(r *rand.Rand) string { return stems[r.IntN(len(stems))] }

func text(r *rand.Rand) d.Text {
	var parts []d.Text
	for range r.IntN(6) {
		parts = append(parts, []d.Text{d.Words(name(r)), d.Code(name(r)).Strong(), d.Chip(name(r), d.Win)}[r.IntN(3)])
	}
	return d.Join(" ", parts...)
}

// hierarchy returns classes that each derive from up to four later ones.
func hierarchy(r *rand.Rand, size int, lanes bool) *d.Graph {
	g := &d.Graph{}
	metaclasses := 0
	if lanes {
		g.Lanes, metaclasses = []string{"instances", "classes", "metaclasses"}, 1+r.IntN(1+size/4)
	}
	reach := 1 + r.IntN(size)
	for i := range size + metaclasses {
		node, end := d.Node{Name: fmt.Sprint(i, name(r)), Rank: r.IntN(3) * i, Focus: i == 0}, size
		if r.IntN(2) == 0 {
			node.Notes = []d.Text{d.Code("In[3]:2")}
		}
		if lanes {
			node.Lane = 1
			g.Edges = append(g.Edges, d.Edge{From: i, To: size + r.IntN(metaclasses), Link: d.InstanceOf})
		}
		if i >= size {
			node.Lane, node.Kind, end = 2, d.Metaclass, size+metaclasses
		}
		g.Nodes = append(g.Nodes, node)
		later := r.Perm(min(end-i-1, reach))
		for _, n := range later[:min(len(later), 1+r.IntN(2)*r.IntN(4))] {
			g.Edges = append(g.Edges, d.Edge{From: i, To: i + 1 + n})
		}
	}
	if lanes {
		g.Edges = append(g.Edges, d.Edge{From: len(g.Nodes) - 1, To: size - 1}, d.Edge{From: len(g.Nodes), To: r.IntN(size), Link: d.InstanceOf})
		g.Nodes = append(g.Nodes, d.Node{Name: name(r), Kind: d.Instance})
	}
	return g
}

func table(r *rand.Rand) *d.Table {
	t := &d.Table{Ruled: r.IntN(2) == 0}
	for range 1 + r.IntN(7) {
		t.Columns = append(t.Columns, d.Column{Head: text(r), Align: d.Align(r.IntN(3))})
	}
	for n := range 1 + r.IntN(8) {
		row := d.Row{Note: text(r), Tone: d.Tone(r.IntN(2))}
		for range t.Columns {
			row.Cells = append(row.Cells, d.Cell{Text: text(r), Indent: r.IntN(2)})
		}
		t.Rows = append(t.Rows, row)
		if n > 0 {
			t.Arrows = append(t.Arrows, d.Arrow{From: n, To: r.IntN(n)})
		}
	}
	return t
}

func records(r *rand.Rand) d.Records {
	all := make(d.Records, 1+r.IntN(20))
	for i := range all {
		all[i] = d.Record{Title: d.Code(name(r)), Note: d.Words(name(r))}
		for range r.IntN(5) {
			all[i].Slots = append(all[i].Slots, d.Slot{Key: d.Code(name(r)), Value: text(r), Points: r.IntN(2) == 0, Target: r.IntN(len(all)), Link: d.PointsAt})
		}
	}
	return all
}

func TestEveryBlockIsReadable(t *testing.T) {
	blocks := map[string]func(*rand.Rand) d.Block{
		"graph":   func(r *rand.Rand) d.Block { return hierarchy(r, 1+r.IntN(60), false) },
		"lanes":   func(r *rand.Rand) d.Block { return hierarchy(r, 1+r.IntN(48), true) },
		"table":   func(r *rand.Rand) d.Block { return table(r) },
		"records": func(r *rand.Rand) d.Block { return records(r) },
		"mixture": func(r *rand.Rand) d.Block {
			return d.Beside{
				hierarchy(r, 1+r.IntN(5), false),
				d.Section{Heading: text(r), Body: d.Callout{Body: d.Stack{text(r), d.Listing(name(r) + "\n\n\t" + name(r))}}},
				d.Timeline{{What: text(r), Result: text(r), Place: name(r)}, {Depth: r.IntN(20), What: text(r), Aside: r.IntN(2) == 0}},
				d.Struct{{Name: name(r), Value: text(r), Note: text(r)}, {Offset: 8, Name: name(r)}},
				d.Legend{{Meaning: text(r)}, {Sample: text(r), Meaning: text(r)}},
			}
		},
	}
	for kind, block := range blocks {
		t.Run(kind, func(t *testing.T) {
			for seed := range uint64(60) {
				r := rand.New(rand.NewPCG(seed, 1))
				view := &d.View{Title: text(r), Sentence: text(r), Body: block(r)}
				picture := view.Layout()
				if err := diagramtest.Check(picture); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				if drawn := view.Text(); strings.ContainsAny(drawn, "\x00\u202e") {
					t.Fatalf("seed %d: the text holds a control character:\n%q", seed, drawn)
				}
				if seed < 10 && picture.SVG() != view.Layout().SVG() {
					t.Fatalf("seed %d: two layouts differ", seed)
				}
			}
		})
	}
}

func TestBasesStandAsWritten(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 2))
		g := hierarchy(r, 2+r.IntN(20), false)
		for i := range g.Nodes {
			g.Nodes[i] = d.Node{Name: fmt.Sprint(i)}
		}
		p := (&d.View{Body: g}).Layout()
		for i, a := range g.Edges {
			for j := i + 1; j < len(g.Edges) && g.Edges[j].From == a.From; j++ {
				if p.Paths[i].Points[0].X >= p.Paths[j].Points[0].X {
					t.Fatalf("seed %d: the edges of node %d leave out of order", seed, a.From)
				}
				left, right := p.Boxes[a.To], p.Boxes[g.Edges[j].To]
				if a.From == 0 && left.Y == right.Y && left.X > right.X {
					t.Fatalf("seed %d: the first node's bases are swapped", seed)
				}
			}
		}
	}
}

func TestNamesStayText(t *testing.T) {
	view := &d.View{Title: d.Say("Of `{}`", "<script>&`{}"), Body: &d.Graph{Nodes: []d.Node{{Name: `<script>&"`}}}}
	p := view.Layout()
	for _, markup := range []string{p.SVG(), p.HTML(p.SVG())} {
		if strings.Contains(markup, "<script") || !strings.Contains(markup, "&lt;script&gt;&amp;`{}") {
			t.Errorf("the name is not escaped in %s", markup)
		}
	}
	if got, want := view.Text(), "Of <script>&`{}\n\n<script>&\""; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappingLosesNothing(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 3))
		sentence := d.Join(" ", text(r), text(r), d.Code(strings.Repeat("x", r.IntN(300))))
		var drawn strings.Builder
		for _, label := range (&d.View{Sentence: sentence}).Layout().Labels {
			drawn.WriteString(label.Text)
		}
		if got, want := strings.ReplaceAll(drawn.String(), " ", ""), strings.ReplaceAll(sentence.String(), " ", ""); got != want {
			t.Fatalf("seed %d: drew %q, want %q", seed, got, want)
		}
	}
}

func TestTextColumnsAlignInChinese(t *testing.T) {
	view := &d.View{Body: &d.Table{Columns: d.Heads("类", "take"), Rows: []d.Row{
		d.Cells(d.Chip("鸭子", d.Win), d.Code("1")), d.Cells(d.Code("Duck"), d.Code("2")),
	}}}
	want := []string{"", "类      take", "──────  ────", "[鸭子]  1", "Duck    2"}
	if got := strings.Split(view.Text(), "\n"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongNamesBreakAtTheirJoints(t *testing.T) {
	for name, want := range map[string]string{
		"SingleObjectTemplateResponseMixin":  "SingleObjectTemplate|ResponseMixin",
		"get_context_data_for_this_template": "get_context_data_for_|this_template",
		"Configuration.__init_subclass__":    "Configuration.__init_|subclass__",
		strings.Repeat("x", 30):              strings.Repeat("x", 24) + "|xxxxxx",
	} {
		var lines []string
		for _, line := range d.Code(name).Wrapped(24) {
			lines = append(lines, line.String())
		}
		if got := strings.Join(lines, "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

package magics_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"obtype/magics/diagram"
)

// BenchmarkAgainstGraphviz times the plain case of each view, from the magic to all three forms,
// against dot drawing a graph with as many boxes and arrows. Both times are medians.
func BenchmarkAgainstGraphviz(b *testing.B) {
	if _, err := exec.LookPath("dot"); err != nil {
		b.Skip("Graphviz is not installed")
	}
	for _, m := range views() {
		b.Run(m.Name, func(b *testing.B) {
			s := newSession(b)
			magic := preparePlainCase(s, m.Name)
			graph := graphOfSameSize(s.views[0].Layout())
			var ours, theirs []time.Duration
			for b.Loop() {
				start := time.Now()
				s.run(magic)
				ours = append(ours, time.Since(start))

				dot := exec.Command("dot", "-Tsvg")
				dot.Stdin, start = strings.NewReader(graph), time.Now()
				if err := dot.Run(); err != nil {
					b.Fatal(err)
				}
				theirs = append(theirs, time.Since(start))
			}
			b.ReportMetric(median(ours), "ns/op")
			b.ReportMetric(median(theirs)/median(ours), "x-dot")
		})
	}
}

// preparePlainCase runs a view's script as far as its plain case, and returns the magic of that.
func preparePlainCase(s *session, view string) (magic string) {
	source, err := os.ReadFile(filepath.Join("testdata", view+".cells"))
	if err != nil {
		s.t.Fatal(err)
	}
	for _, cell := range parseScript(string(source)) {
		code := strings.TrimSpace(cell.code)
		if s.run(code); cell.name == "plain" {
			return code[strings.Index("\n"+code, "\n%"):]
		}
	}
	return ""
}

// graphOfSameSize is a tree, or little more, which is the easiest kind of graph for dot.
func graphOfSameSize(picture *diagram.Picture) string {
	var graph strings.Builder
	nodes := max(len(picture.Boxes), 2)
	for i := range nodes {
		fmt.Fprintf(&graph, "n%d; ", i)
	}
	for i := range slices.DeleteFunc(picture.Paths, func(p diagram.Path) bool { return p.Link == diagram.Rule }) {
		fmt.Fprintf(&graph, "n%d -> n%d; ", (i+1)%nodes, i/2%nodes)
	}
	return "digraph { " + graph.String() + "}"
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

func BenchmarkLargeCases(b *testing.B) {
	for name, c := range largeCases {
		b.Run(name, func(b *testing.B) {
			s := newSession(b)
			s.run(c[0])
			for b.Loop() {
				s.run(c[1])
			}
		})
	}
}

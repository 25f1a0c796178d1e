package magics_test

import (
	"os/exec"
	"strings"
	"testing"
	"time"
)

// BenchmarkAgainstGraphviz times the whole of %mro on ten classes, in all three
// forms, against dot drawing the same graph alone.
func BenchmarkAgainstGraphviz(b *testing.B) {
	const graph = "digraph { Z->K1 Z->K2 Z->K3 K1->A K1->B K1->C K2->D K2->B K2->E K3->D K3->A A->o B->o C->o D->o E->o }"
	if _, err := exec.LookPath("dot"); err != nil {
		b.Skip("Graphviz is not installed")
	}
	s := newSession(b)
	s.run("A, B, C, D, E = (type(name, (), {}) for name in 'ABCDE')\n" +
		"class K1(A, B, C): pass\nclass K2(D, B, E): pass\nclass K3(D, A): pass\nclass Z(K1, K2, K3): pass")
	var ours, theirs time.Duration
	for b.Loop() {
		start := time.Now()
		s.run("%mro Z")
		ours += time.Since(start)

		dot := exec.Command("dot", "-Tsvg")
		dot.Stdin, start = strings.NewReader(graph), time.Now()
		if err := dot.Run(); err != nil {
			b.Fatal(err)
		}
		theirs += time.Since(start)
	}
	b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "x-dot")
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

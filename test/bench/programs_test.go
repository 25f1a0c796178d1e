// Package bench times obtype beside CPython.
package bench

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"obtype/test/oracle"
)

var (
	baseline = flag.String("python", "", "the CPython to compare with; it must be an optimised build, such as conda-forge's")
	rounds   = flag.Int("rounds", 5, "how many times each program runs; the best time counts")
)

type measurement struct {
	elapsed time.Duration
	peak    int64
	output  []byte
}

// BenchmarkPrograms runs whole processes, turn about, and prints CPython's time over ours.
func BenchmarkPrograms(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "obtype.exe")
	if out, err := exec.Command("go", "build", "-o", binary, "obtype").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	python := *baseline
	if python == "" {
		python = oracle.Python(b)
	}
	requireOptimised(b, python)
	for _, group := range []string{"core", "lifetimes", "tuned", "unseen"} {
		b.Run(group, func(b *testing.B) {
			programs, _ := filepath.Glob(filepath.Join("programs", group, "*.py"))
			logSum := 0.0
			fmt.Printf("\n%-24s %9s %9s %7s %7s\n", group, "CPython", "obtype", "speed", "memory")
			for _, program := range programs {
				logSum += math.Log(compare(b, program, []string{python, program}, []string{binary, "run", program}))
			}
			b.ReportMetric(math.Exp(logSum/float64(len(programs))), "x-geomean")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func requireOptimised(b *testing.B, python string) {
	out, err := exec.Command(python, "-c", "import sysconfig; print(sysconfig.get_config_var('CONFIG_ARGS'))").Output()
	if err != nil || !bytes.Contains(out, []byte("--enable-optimizations")) {
		b.Fatalf("%s is not an optimised build, which would flatter us; name another with -python", python)
	}
}

func compare(b *testing.B, program string, theirs, ours []string) float64 {
	var best [2]measurement
	for round := range *rounds {
		for side, command := range [][]string{theirs, ours} {
			if m := measure(b, command); round == 0 || m.elapsed < best[side].elapsed {
				best[side] = m
			}
		}
	}
	if !bytes.Equal(best[0].output, best[1].output) {
		b.Errorf("%s printed\n%s\nbut on CPython\n%s", program, best[1].output, best[0].output)
	}
	speed := best[0].elapsed.Seconds() / best[1].elapsed.Seconds()
	fmt.Printf("%-24s %6d ms %6d ms %6.2fx %6.2fx\n", strings.TrimSuffix(filepath.Base(program), ".py"),
		best[0].elapsed.Milliseconds(), best[1].elapsed.Milliseconds(), speed, float64(best[1].peak)/float64(best[0].peak))
	return speed
}

func measure(b *testing.B, command []string) measurement {
	process := exec.Command(command[0], command[1:]...)
	start := time.Now()
	output, err := process.Output()
	if err != nil {
		b.Fatalf("%s: %v", strings.Join(command, " "), err)
	}
	return measurement{time.Since(start), peakMemory(process.ProcessState), output}
}

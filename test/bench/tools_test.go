package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"obtype/kernel/setup"
)

// show runs one of the Python tools in this directory, which prints its own table.
func show(b *testing.B, peer setup.Environment, args ...string) {
	fmt.Printf("\n%s", output(b, peer.Command(b.Context(), "python", args...)))
}

func kernels(obtype string, peer setup.Environment) []string {
	return []string{
		fmt.Sprintf("obtype=%q kernel -f {connection_file}", obtype),
		fmt.Sprintf("ipykernel=%q -m ipykernel_launcher -f {connection_file}", peer.Program("python")),
	}
}

// BenchmarkKernels times what one learner waits for.
func BenchmarkKernels(b *testing.B) {
	obtype, peer := prepare(b)
	args := append([]string{"kernelbench.py", "--rounds", fmt.Sprint(*rounds)}, kernels(obtype, peer)...)
	if *xeus != "" {
		args = append(args, fmt.Sprintf("xeus=%q --raw -f {connection_file}", *xeus))
	}
	show(b, peer, args...)
}

// BenchmarkClassroom starts a hundred kernels of each kind at once, which takes 6 GB.
func BenchmarkClassroom(b *testing.B) {
	obtype, peer := prepare(b)
	show(b, peer, append([]string{"classroom.py"}, kernels(obtype, peer)...)...)
}

// BenchmarkMethods times the methods of the built-in types, and of Decimal, at two sizes.
func BenchmarkMethods(b *testing.B) {
	obtype, peer := prepare(b)
	show(b, peer, "containerbench.py", obtype)
	show(b, peer, "stringbench.py", obtype)
	show(b, peer, "decimalbench.py", obtype)
}

// BenchmarkCourse runs the English lessons through nbclient. No other kernel can, so it has no ratio.
func BenchmarkCourse(b *testing.B) {
	obtype, peer := prepare(b)
	prefix := b.TempDir()
	b.Setenv("JUPYTER_PATH", filepath.Join(prefix, "share", "jupyter"))
	output(b, exec.Command(obtype, "install", "--prefix", prefix))
	course := b.TempDir()
	if err := os.CopyFS(course, os.DirFS("../../notebooks")); err != nil {
		b.Fatal(err)
	}
	lessons, _ := filepath.Glob(filepath.Join(course, "*.ipynb"))
	start := time.Now()
	output(b, peer.Command(b.Context(), "jupyter-execute", append([]string{"--allow-errors"}, lessons...)...))
	b.ReportMetric(time.Since(start).Seconds()/float64(len(lessons)), "s/lesson")
}

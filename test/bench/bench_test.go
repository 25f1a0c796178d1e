// Package bench times obtype beside its peers. docs/performance.md has the command and the results.
package bench

import (
	"bytes"
	"flag"
	"log"
	"os/exec"
	"path/filepath"
	"testing"

	"obtype/kernel/setup"
	"obtype/test/oracle"
)

var (
	baseline = flag.String("baseline", "", "an environment with an optimised CPython 3.12, ipykernel and nbclient; by default the one that the tests set up")
	newest   = flag.String("newest", "", "another CPython to run the programs on")
	xeus     = flag.String("xeus", "", "the xpython of xeus-python, to time beside the kernels")
	rounds   = flag.Int("rounds", 5, "how many times each program runs; the best time counts")
)

// TestMain has each benchmark run once, since each makes its own rounds.
func TestMain(m *testing.M) {
	if err := flag.Set("test.benchtime", "1x"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func output(b *testing.B, command *exec.Cmd) []byte {
	b.Helper()
	var complaints bytes.Buffer
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		b.Fatalf("%s: %v\n%s", command, err, &complaints)
	}
	return out
}

// prepare builds obtype and finds the baseline, whose library obtype is to use.
func prepare(b *testing.B) (obtype string, peer setup.Environment) {
	obtype, peer = filepath.Join(b.TempDir(), "obtype.exe"), setup.Environment{Dir: *baseline}
	output(b, exec.Command("go", "build", "-trimpath", "-o", obtype, "obtype"))
	if peer.Dir == "" {
		peer = oracle.Jupyter(b)
	}
	ask := func(expression string) []byte {
		return bytes.TrimSpace(output(b, peer.Command(b.Context(), "python", "-c", "import sysconfig; print(sysconfig."+expression+")")))
	}
	if !bytes.Contains(ask("get_config_var('CONFIG_ARGS')"), []byte("--enable-optimizations")) {
		b.Fatalf("the Python in %s is not an optimised build, which would flatter us; name another with -baseline", peer.Dir)
	}
	b.Setenv("OBTYPE_STDLIB", string(ask("get_path('stdlib')")))
	b.ReportMetric(0, "ns/op")
	return obtype, peer
}

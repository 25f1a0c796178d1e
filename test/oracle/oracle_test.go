package oracle

import (
	"os/exec"
	"strings"
	"testing"
)

func TestPythonOwnsTheLibrary(t *testing.T) {
	program := "import os, sys; print(sys.version_info[:2], os.path.dirname(os.path.realpath(os.__file__)))"
	out, err := exec.Command(Python(t), "-c", program).Output()
	if got, want := strings.TrimSpace(string(out)), "(3, 12) "+Library(t); err != nil || got != want {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}
}

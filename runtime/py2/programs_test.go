package py2_test

import (
	"os"
	"path/filepath"
	"testing"
)

// Each program tries a seeded run of random operations, and prints too much to keep.
func TestRandomProgramsAgreeWithCPython(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.py"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no programs: ", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			program, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			agree(t, string(program))
		})
	}
}

package test

import "testing"

// This is no case with an .out file, because CPython itself crashes on it.
func TestItemsThatChangeTheirContainer(t *testing.T) {
	t.Parallel()
	stdout, stderr, _ := finish(t, capped(t, "run", absolute(t, "testdata/meddling.py")))
	sameLines(t, stdout, "lengths are consistent: {True}\n", stderr)
}

//go:build unix

package runtime_test

import "testing"

func TestEveryWayToStartAProcessIsRefused(t *testing.T) {
	for _, method := range []string{"fork", "spawn"} {
		startWithLibrary(t).expect("import multiprocessing\nmultiprocessing.get_context('"+method+"').Process().start()",
			"obtype does not support multiprocessing's processes; threading and subprocess work")
	}
}

package kernel

import "obtype/kernel/shell"

// captureDescriptors does nothing on Windows, where a subprocess prints to Jupyter's console.
func captureDescriptors(shell.Frontend) (drain func(), err error) { return func() {}, nil }

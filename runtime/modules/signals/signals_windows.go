package signals

import (
	"syscall"

	"obtype/runtime/object"
)

const count = 23

func names() map[string]int {
	return map[string]int{"SIGINT": 2, "SIGILL": 4, "SIGFPE": 8, "SIGSEGV": 11, "SIGTERM": 15, "SIGBREAK": 21, "SIGABRT": 22}
}

func canCatch(int) bool { return true }

// wake writes to a socket, which is all that select can wait for here.
func wake(socket, number int) {
	data := byte(number)
	var sent uint32
	_ = syscall.WSASend(syscall.Handle(socket), &syscall.WSABuf{Len: 1, Buf: &data}, 1, &sent, 0, nil, nil) // a full socket wakes its reader anyway
}

func definePlatform(*object.ModuleBuilder) {}

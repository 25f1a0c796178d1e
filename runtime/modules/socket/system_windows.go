package socket

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"obtype/runtime/object"
)

// Every socket is non-blocking here; the waiting is done by transfer.

type handle = syscall.Handle

const (
	optionError, optionType      = 0x1007, 0x1008
	dontWait, waitAll            = 0, 0
	errWouldBlock, errInProgress = windows.WSAEWOULDBLOCK, windows.WSAEWOULDBLOCK
)

var winsockAccept = windows.NewLazySystemDLL("ws2_32.dll").NewProc("accept")

func platformConstants() map[string]int { return nil }

func definePlatform(*object.ModuleBuilder) {
	const version = 0x202
	_ = windows.WSAStartup(version, new(windows.WSAData)) // if it fails, so does each call, and says why
}

func open(family, kind, protocol int) (int, error) {
	h, err := windows.WSASocket(int32(family), int32(kind), int32(protocol), nil, 0, windows.WSA_FLAG_OVERLAPPED|windows.WSA_FLAG_NO_HANDLE_INHERIT)
	if err != nil {
		return -1, err
	}
	return int(h), setNonblock(int(h), true)
}

func acceptOne(_ *object.Thread, listener int) (number int, from syscall.Sockaddr, err error) {
	h, _, err := winsockAccept.Call(uintptr(listener), 0, 0)
	if handle(h) == syscall.InvalidHandle {
		return -1, nil, err
	}
	from, err = syscall.Getpeername(handle(h))
	return int(h), from, err
}

func closeSocket(number int) error { return syscall.Closesocket(handle(number)) }

func duplicate(int) (int, error) { return -1, windows.WSAEOPNOTSUPP }

func setNonblock(number int, _ bool) error {
	const fionbio = 0x8004667E
	on, returned := uint32(1), uint32(0)
	return syscall.WSAIoctl(handle(number), fionbio, (*byte)(unsafe.Pointer(&on)), 4, nil, 0, &returned, nil, 0)
}

func setPackedOption(number, level, option int, value []byte) error {
	return syscall.Setsockopt(handle(number), int32(level), int32(option), unsafe.SliceData(value), int32(len(value)))
}

func receiveFrom(number int, buffer []byte, flags int) (int, syscall.Sockaddr, error) {
	var raw syscall.RawSockaddrAny
	size, n, wsaFlags := int32(unsafe.Sizeof(raw)), uint32(0), uint32(flags)
	err := syscall.WSARecvFrom(handle(number), &syscall.WSABuf{Len: uint32(len(buffer)), Buf: unsafe.SliceData(buffer)}, 1, &n, &wsaFlags, &raw, &size, nil, nil)
	from, _ := raw.Sockaddr() // a connected socket gives none
	return int(n), from, err
}

func sendTo(number int, data []byte, to syscall.Sockaddr, flags int) (int, error) {
	var n uint32
	err := syscall.WSASendto(handle(number), &syscall.WSABuf{Len: uint32(len(data)), Buf: unsafe.SliceData(data)}, 1, &n, uint32(flags), to, nil, nil)
	return int(n), err
}
